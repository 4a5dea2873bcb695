/** The application that the scenarios load, written against the API once per handler style. */
@NullMarked
package io.triloop.bench.server;

import org.jspecify.annotations.NullMarked;
