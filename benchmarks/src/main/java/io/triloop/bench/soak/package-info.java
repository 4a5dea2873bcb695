/** A long run of awkward traffic against each runtime, after which nothing may have leaked. */
@NullMarked
package io.triloop.bench.soak;

import org.jspecify.annotations.NullMarked;
