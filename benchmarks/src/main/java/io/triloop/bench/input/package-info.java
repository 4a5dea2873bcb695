/** What people type: quantities with units, named choices, and the errors that they get. */
@NullMarked
package io.triloop.bench.input;

import org.jspecify.annotations.NullMarked;
