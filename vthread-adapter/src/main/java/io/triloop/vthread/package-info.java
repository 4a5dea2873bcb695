/** The API on virtual threads: a thread a connection, in blocking JDK calls. */
@NullMarked
package io.triloop.vthread;

import org.jspecify.annotations.NullMarked;
