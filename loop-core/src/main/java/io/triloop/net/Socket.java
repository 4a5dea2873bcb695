package io.triloop.net;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Referenced;
import io.triloop.stream.ReadStream;
import io.triloop.stream.WriteStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection. Its directions are independent: {@link #end} half-closes it, and it can still
 * be written after the peer has ended. It closes itself once both have ended, or on an error.
 */
public interface Socket extends ReadStream<Bytes>, WriteStream<Bytes>, Referenced {
  InetSocketAddress localAddress();

  InetSocketAddress remoteAddress();

  /** Returns what the TLS handshake agreed, with the peer's certificates, or null without TLS. */
  @Nullable SSLSession tlsSession();

  /** Destroys the socket with {@code ETIMEDOUT} if no byte moves for {@code idle}. Zero is off. */
  Socket setTimeout(Duration idle);

  /** Fulfils once the socket has closed, for whatever reason. */
  @Override
  Promise<@Nullable Void> closed();

  @Override
  Socket ref();

  @Override
  Socket unref();
}
