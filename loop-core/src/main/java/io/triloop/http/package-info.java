/** HTTP/1.1 servers and clients. */
@NullMarked
package io.triloop.http;

import org.jspecify.annotations.NullMarked;
