/** Runs a comparison. To add to it, start at {@link io.triloop.bench.compare.Scenario}. */
@NullMarked
package io.triloop.bench.compare;

import org.jspecify.annotations.NullMarked;
