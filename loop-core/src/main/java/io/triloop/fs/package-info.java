/** Files. */
@NullMarked
package io.triloop.fs;

import org.jspecify.annotations.NullMarked;
