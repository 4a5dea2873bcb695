/** Compression. */
@NullMarked
package io.triloop.zlib;

import org.jspecify.annotations.NullMarked;
