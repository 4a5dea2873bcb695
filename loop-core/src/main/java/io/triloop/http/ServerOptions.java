package io.triloop.http;

import io.triloop.net.ListenOptions;
import java.time.Duration;

/**
 * Where an HTTP server listens, and its limits, which are the same on every runtime. Start from
 * {@link #port(int)} or {@link #of}. A time-out of zero is off.
 *
 * @param maxHeaderBytes the request line and headers together; 16 KiB by default, then 431, or 414
 *     if the request line alone is longer
 * @param maxBodyBytes what {@link Request#bytes} collects; 16 MiB by default, then 413
 * @param headersTimeout from a request's first byte to the end of its headers; 30 s by default,
 *     then 408
 * @param bodyTimeout how long the server waits, in all, for each further KiB of a body; 30 s by
 *     default, then 408
 * @param keepAliveTimeout how long a connection may sit with no request; 75 s by default
 * @param writeTimeout how long a client may take none of its response; 60 s by default
 */
public record ServerOptions(
    ListenOptions listen,
    int maxHeaderBytes,
    int maxBodyBytes,
    Duration headersTimeout,
    Duration bodyTimeout,
    Duration keepAliveTimeout,
    Duration writeTimeout) {

  public ServerOptions {
    if (maxHeaderBytes < 1 || maxHeaderBytes > 16 << 20) {
      throw new IllegalArgumentException(
          "maxHeaderBytes must be from 1 to 16 MiB, not " + maxHeaderBytes);
    }
    if (maxBodyBytes < 0) {
      throw new IllegalArgumentException("maxBodyBytes cannot be negative: " + maxBodyBytes);
    }
    for (Duration limit :
        new Duration[] {headersTimeout, bodyTimeout, keepAliveTimeout, writeTimeout}) {
      if (limit.isNegative()) {
        throw new IllegalArgumentException("a time-out cannot be negative: " + limit);
      }
    }
  }

  /** Returns the defaults for this port on 127.0.0.1. */
  public static ServerOptions port(int port) {
    return of(ListenOptions.port(port));
  }

  /** Returns the default limits for a server that listens as {@code listen} says. */
  public static ServerOptions of(ListenOptions listen) {
    Duration request = Duration.ofSeconds(30);
    return new ServerOptions(
        listen,
        16 << 10,
        16 << 20,
        request,
        request,
        Duration.ofSeconds(75),
        Duration.ofMinutes(1));
  }

  public ServerOptions withMaxHeaderBytes(int bytes) {
    return new ServerOptions(
        listen, bytes, maxBodyBytes, headersTimeout, bodyTimeout, keepAliveTimeout, writeTimeout);
  }

  public ServerOptions withMaxBodyBytes(int bytes) {
    return new ServerOptions(
        listen, maxHeaderBytes, bytes, headersTimeout, bodyTimeout, keepAliveTimeout, writeTimeout);
  }

  public ServerOptions withHeadersTimeout(Duration limit) {
    return new ServerOptions(
        listen, maxHeaderBytes, maxBodyBytes, limit, bodyTimeout, keepAliveTimeout, writeTimeout);
  }

  public ServerOptions withBodyTimeout(Duration limit) {
    return new ServerOptions(
        listen,
        maxHeaderBytes,
        maxBodyBytes,
        headersTimeout,
        limit,
        keepAliveTimeout,
        writeTimeout);
  }

  public ServerOptions withKeepAliveTimeout(Duration limit) {
    return new ServerOptions(
        listen, maxHeaderBytes, maxBodyBytes, headersTimeout, bodyTimeout, limit, writeTimeout);
  }

  public ServerOptions withWriteTimeout(Duration limit) {
    return new ServerOptions(
        listen, maxHeaderBytes, maxBodyBytes, headersTimeout, bodyTimeout, keepAliveTimeout, limit);
  }
}
