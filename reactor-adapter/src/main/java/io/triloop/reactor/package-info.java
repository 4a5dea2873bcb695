/** The {@code "reactor"} runtime, on Reactor Netty and Reactor's schedulers, and its bridges. */
@NullMarked
package io.triloop.reactor;

import org.jspecify.annotations.NullMarked;
