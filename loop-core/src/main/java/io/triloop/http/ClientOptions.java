package io.triloop.http;

import io.triloop.net.TlsOptions;
import java.time.Duration;
import java.util.Objects;

/**
 * An HTTP client's limits, which are the same on every runtime. Start from {@link #DEFAULTS}. An
 * origin is a scheme, host and port.
 *
 * @param maxConnections to each origin; 256 by default, then requests wait their turn
 * @param maxWaiting requests that may wait for a connection to one origin; 10,000 by default, then
 *     {@code ERR_HTTP_QUEUE_FULL}
 * @param idleTimeout how long an unused connection is kept; 4 s by default, which is just under
 *     what Node's and Apache's servers allow
 * @param connectTimeout how long to try each of a host's addresses; 10 s by default
 * @param timeout for a whole request, unless it has its own; 60 s by default, and zero is off. Each
 *     piece of a streamed body, in either direction, starts it anew.
 * @param maxHeaderBytes a response's status line and headers together; 64 KiB by default, then
 *     {@code HPE_HEADER_OVERFLOW}
 * @param maxBodyBytes what {@link HttpClient#fetch} collects; 64 MiB by default, then {@code
 *     ERR_BUFFER_TOO_LARGE}
 * @param tls for {@code https} URLs; by default, the JDK's authorities are trusted
 */
public record ClientOptions(
    int maxConnections,
    int maxWaiting,
    Duration idleTimeout,
    Duration connectTimeout,
    Duration timeout,
    int maxHeaderBytes,
    int maxBodyBytes,
    TlsOptions tls) {

  public static final ClientOptions DEFAULTS =
      new ClientOptions(
          256,
          10_000,
          Duration.ofSeconds(4),
          Duration.ofSeconds(10),
          Duration.ofMinutes(1),
          64 << 10,
          64 << 20,
          TlsOptions.DEFAULTS);

  public ClientOptions {
    require(maxConnections > 0, "maxConnections must be at least 1", maxConnections);
    require(maxWaiting >= 0, "maxWaiting cannot be negative", maxWaiting);
    require(idleTimeout.isPositive(), "idleTimeout must be positive", idleTimeout);
    require(connectTimeout.isPositive(), "connectTimeout must be positive", connectTimeout);
    require(!timeout.isNegative(), "timeout cannot be negative", timeout);
    require(
        maxHeaderBytes > 0 && maxHeaderBytes <= 16 << 20,
        "maxHeaderBytes must be from 1 to 16 MiB",
        maxHeaderBytes);
    require(maxBodyBytes >= 0, "maxBodyBytes cannot be negative", maxBodyBytes);
    Objects.requireNonNull(tls);
  }

  static void require(boolean holds, String rule, Object found) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ": " + found);
    }
  }

  public ClientOptions withMaxConnections(int count) {
    return new ClientOptions(
        count, maxWaiting, idleTimeout, connectTimeout, timeout, maxHeaderBytes, maxBodyBytes, tls);
  }

  public ClientOptions withMaxWaiting(int count) {
    return new ClientOptions(
        maxConnections,
        count,
        idleTimeout,
        connectTimeout,
        timeout,
        maxHeaderBytes,
        maxBodyBytes,
        tls);
  }

  public ClientOptions withIdleTimeout(Duration limit) {
    return new ClientOptions(
        maxConnections,
        maxWaiting,
        limit,
        connectTimeout,
        timeout,
        maxHeaderBytes,
        maxBodyBytes,
        tls);
  }

  public ClientOptions withConnectTimeout(Duration limit) {
    return new ClientOptions(
        maxConnections, maxWaiting, idleTimeout, limit, timeout, maxHeaderBytes, maxBodyBytes, tls);
  }

  public ClientOptions withTimeout(Duration limit) {
    return new ClientOptions(
        maxConnections,
        maxWaiting,
        idleTimeout,
        connectTimeout,
        limit,
        maxHeaderBytes,
        maxBodyBytes,
        tls);
  }

  public ClientOptions withMaxHeaderBytes(int bytes) {
    return new ClientOptions(
        maxConnections, maxWaiting, idleTimeout, connectTimeout, timeout, bytes, maxBodyBytes, tls);
  }

  public ClientOptions withMaxBodyBytes(int bytes) {
    return new ClientOptions(
        maxConnections,
        maxWaiting,
        idleTimeout,
        connectTimeout,
        timeout,
        maxHeaderBytes,
        bytes,
        tls);
  }

  public ClientOptions withTls(TlsOptions options) {
    return new ClientOptions(
        maxConnections,
        maxWaiting,
        idleTimeout,
        connectTimeout,
        timeout,
        maxHeaderBytes,
        maxBodyBytes,
        options);
  }
}
