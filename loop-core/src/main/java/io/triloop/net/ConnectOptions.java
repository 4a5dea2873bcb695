package io.triloop.net;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to connect. Start from {@link #to}.
 *
 * @param timeout how long to try each of the host's addresses; 30 s by default
 * @param tls null, the default, for plain TCP
 */
public record ConnectOptions(
    String host, int port, Duration timeout, SocketOptions socket, @Nullable TlsOptions tls) {
  public ConnectOptions {
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("port must be from 1 to 65535, not " + port);
    }
  }

  /** Returns the defaults for this host and port. */
  public static ConnectOptions to(String host, int port) {
    return new ConnectOptions(host, port, Duration.ofSeconds(30), SocketOptions.DEFAULTS, null);
  }

  public ConnectOptions withTimeout(Duration limit) {
    return new ConnectOptions(host, port, limit, socket, tls);
  }

  public ConnectOptions withSocket(SocketOptions options) {
    return new ConnectOptions(host, port, timeout, options, tls);
  }

  /** Connects with TLS: the socket arrives once the server has been verified. */
  public ConnectOptions withTls(TlsOptions options) {
    return new ConnectOptions(host, port, timeout, socket, options);
  }
}
