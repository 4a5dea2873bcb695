/** Starting a server in a process of its own, and both ends of the protocol that controls it. */
@NullMarked
package io.triloop.bench.process;

import org.jspecify.annotations.NullMarked;
