/** Name resolution. */
@NullMarked
package io.triloop.dns;

import org.jspecify.annotations.NullMarked;
