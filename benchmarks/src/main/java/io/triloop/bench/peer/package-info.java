/** Contenders that do not use the API: the native controls, and the outside references. */
@NullMarked
package io.triloop.bench.peer;

import org.jspecify.annotations.NullMarked;
