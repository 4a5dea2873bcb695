package io.triloop.net;

import io.triloop.Promise;
import io.triloop.Referenced;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A listening TCP or HTTP server. Safe from any thread. */
public interface Server extends Referenced, AutoCloseable {
  InetSocketAddress address();

  /** Returns the port, which is how to learn the one chosen for port 0. */
  default int port() {
    return address().getPort();
  }

  /** Returns how many connections are open. */
  int connections();

  /**
   * Stops accepting, lets connections finish, and destroys those left after {@code grace}. An HTTP
   * server closes idle connections now, and others after their response.
   *
   * @return the same as {@link #closed}
   */
  Promise<@Nullable Void> shutdown(Duration grace);

  /** Stops accepting, and destroys every connection. It does not wait: see {@link #closed}. */
  @Override
  void close();

  /** Fulfils once the port is free and the last connection has closed. */
  Promise<@Nullable Void> closed();

  @Override
  Server ref();

  @Override
  Server unref();
}
