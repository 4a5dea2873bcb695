/** Streams with backpressure. */
@NullMarked
package io.triloop.stream;

import org.jspecify.annotations.NullMarked;
