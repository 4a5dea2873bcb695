/** TLS over any runtime's transport, and the keys, trust and error codes that all three share. */
@NullMarked
package io.triloop.spi.tls;

import org.jspecify.annotations.NullMarked;
