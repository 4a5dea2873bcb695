/** TCP, UDP and TLS. */
@NullMarked
package io.triloop.net;

import org.jspecify.annotations.NullMarked;
