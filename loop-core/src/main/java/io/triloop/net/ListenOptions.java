package io.triloop.net;

import org.jspecify.annotations.Nullable;

/**
 * Where and how a server listens. Start from {@link #port(int)}.
 *
 * @param host 127.0.0.1 by default, so that nothing is exposed by accident; {@code "0.0.0.0"} or
 *     {@code "::"} for every interface
 * @param port 0 for any free one
 * @param backlog connections that may wait to be accepted; 4096 by default
 * @param maxConnections past this many, new connections are closed at once; 30,000 by default
 * @param tls null, the default, for plain TCP
 */
public record ListenOptions(
    String host,
    int port,
    int backlog,
    int maxConnections,
    SocketOptions socket,
    @Nullable TlsOptions tls) {
  public ListenOptions {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("port must be from 0 to 65535, not " + port);
    }
    if (backlog < 1 || maxConnections < 1) {
      throw new IllegalArgumentException("backlog and maxConnections must be at least 1");
    }
    if (tls != null) {
      tls.checkFitForServer();
    }
  }

  /** Returns the defaults for this port. */
  public static ListenOptions port(int port) {
    return new ListenOptions("127.0.0.1", port, 4096, 30_000, SocketOptions.DEFAULTS, null);
  }

  public ListenOptions withHost(String name) {
    return new ListenOptions(name, port, backlog, maxConnections, socket, tls);
  }

  public ListenOptions withBacklog(int count) {
    return new ListenOptions(host, port, count, maxConnections, socket, tls);
  }

  public ListenOptions withMaxConnections(int count) {
    return new ListenOptions(host, port, backlog, count, socket, tls);
  }

  public ListenOptions withSocket(SocketOptions options) {
    return new ListenOptions(host, port, backlog, maxConnections, options, tls);
  }

  /** Serves TLS: a handler sees only connections whose handshake has succeeded. */
  public ListenOptions withTls(TlsOptions options) {
    return new ListenOptions(host, port, backlog, maxConnections, socket, options);
  }
}
