/** Key derivation, hashes and random bytes. */
@NullMarked
package io.triloop.crypto;

import org.jspecify.annotations.NullMarked;
