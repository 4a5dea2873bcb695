/**
 * The load generator: plain NIO, sharing no code with the runtimes that it measures. Start at
 * {@link io.triloop.bench.load.LoadGenerator}.
 */
@NullMarked
package io.triloop.bench.load;

import org.jspecify.annotations.NullMarked;
