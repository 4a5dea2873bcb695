/**
 * The scenarios and contenders that Triloop ships, listed in {@link
 * io.triloop.bench.scenario.Catalog}.
 */
@NullMarked
package io.triloop.bench.scenario;

import org.jspecify.annotations.NullMarked;
