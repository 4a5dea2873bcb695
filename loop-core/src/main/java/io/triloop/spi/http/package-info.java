/**
 * The HTTP/1.1 codec, which does no I/O, and the server logic that all runtimes share. It is strict
 * RFC 9112: where the RFC lets a recipient either repair a message or refuse it, this refuses.
 */
@NullMarked
package io.triloop.spi.http;

import org.jspecify.annotations.NullMarked;
