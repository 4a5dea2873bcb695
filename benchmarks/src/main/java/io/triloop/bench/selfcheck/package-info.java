/** Measures servers whose behaviour is known, to show whether the instrument can be believed. */
@NullMarked
package io.triloop.bench.selfcheck;

import org.jspecify.annotations.NullMarked;
