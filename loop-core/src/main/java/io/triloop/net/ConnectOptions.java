package io.triloop.net;

import java.time.Duration;

/**
 * Where and how to connect. Start from {@link #to}.
 *
 * @param timeout how long to try each of the host's addresses; 30 s by default
 */
public record ConnectOptions(String host, int port, Duration timeout, SocketOptions socket) {
  public ConnectOptions {
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("port must be from 1 to 65535, not " + port);
    }
  }

  /** Returns the defaults for this host and port. */
  public static ConnectOptions to(String host, int port) {
    return new ConnectOptions(host, port, Duration.ofSeconds(30), SocketOptions.DEFAULTS);
  }

  public ConnectOptions withTimeout(Duration limit) {
    return new ConnectOptions(host, port, limit, socket);
  }

  public ConnectOptions withSocket(SocketOptions options) {
    return new ConnectOptions(host, port, timeout, options);
  }
}
