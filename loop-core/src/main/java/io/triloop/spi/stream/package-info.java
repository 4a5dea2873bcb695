/** What streams are built from. */
@NullMarked
package io.triloop.spi.stream;

import org.jspecify.annotations.NullMarked;
