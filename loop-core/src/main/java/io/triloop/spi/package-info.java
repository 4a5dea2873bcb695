/**
 * What an adapter builds on: hooks, and the logic that all runtimes share. Not for applications.
 */
@NullMarked
package io.triloop.spi;

import org.jspecify.annotations.NullMarked;
