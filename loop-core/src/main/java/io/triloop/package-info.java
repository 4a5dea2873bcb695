/** The runtime, promises, cancellation, contexts, bytes and timers. */
@NullMarked
package io.triloop;

import org.jspecify.annotations.NullMarked;
