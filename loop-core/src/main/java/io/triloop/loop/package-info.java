/** The event loop: one thread, one selector and Node's phases. */
@NullMarked
package io.triloop.loop;

import org.jspecify.annotations.NullMarked;
