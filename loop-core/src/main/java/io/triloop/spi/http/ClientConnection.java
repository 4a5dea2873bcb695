package io.triloop.spi.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.triloop.Bytes;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.Connection;
import io.triloop.spi.Deadline;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import org.jspecify.annotations.Nullable;

/**
 * A pooled connection, which passes its transport's events to the exchange that is using it.
 *
 * <p>Whatever arrives while it is idle, a close or bytes that nobody asked for, ends it. An event
 * loop sees that through a read that it leaves outstanding. A blocking read would need a thread,
 * and a hand-off to each user, so a blocking transport is asked just before it is used instead.
 */
final class ClientConnection extends Connection implements Transport.Listener {
  /** A server that has answered this recently is not yet timing the connection out. */
  private static final long JUST_USED_NANOS = 10_000_000;

  final ConnectionPool pool;
  final Origin origin;
  final Transport transport;
  final Output output = new Output();
  private final IdleTimeout idleTimeout = new IdleTimeout();
  private @Nullable ClientExchange exchange;
  private long idleSince;
  private boolean reused;
  private boolean reading;
  private boolean closed;

  ClientConnection(ConnectionPool pool, Origin origin, Transport transport) {
    super(transport.context(), null);
    this.pool = pool;
    this.origin = origin;
    this.transport = transport;
    transport.listen(this);
    setReferenced(false);
    start();
  }

  SerialContext context() {
    return context;
  }

  boolean isReused() {
    return reused;
  }

  /** Gives this to {@code user}, or returns false if it turns out to have ended. */
  boolean claim(ClientExchange user, boolean mayBeRepeated) {
    if (reused && !closed && !isStillGood(mayBeRepeated)) {
      close();
    }
    if (!closed) {
      idleTimeout.clear();
      exchange = user;
    }
    return !closed;
  }

  private boolean isStillGood(boolean mayBeRepeated) {
    long idle = context.now() - idleSince;
    // The timer cannot be relied on: it waits while the context is stalled or between two runs.
    if (idle > NANOSECONDS.convert(pool.options.idleTimeout())) {
      return false;
    }
    return !(transport instanceof BlockingTransport blocking)
        || (mayBeRepeated && idle < JUST_USED_NANOS)
        || blocking.isQuiet();
  }

  /** Returns this to the pool, with no read or write of an exchange outstanding. */
  void giveBack() {
    exchange = null;
    if (closed) {
      return;
    }
    reused = true;
    idleTimeout.set(pool.options.idleTimeout());
    idleSince = context.now();
    if (!(transport instanceof BlockingTransport)) {
      requestRead();
    }
    pool.release(this);
  }

  void requestRead() {
    if (!reading && !closed) {
      reading = true;
      transport.requestRead();
    }
  }

  /** Closes between requests, when a TLS peer is owed a {@code close_notify}. */
  void closeGently() {
    if (!closed && origin.secure()) {
      transport.shutdownOutput();
    }
    close();
  }

  void close() {
    exchange = null;
    if (!closed) {
      closed = true;
      idleTimeout.cancel();
      transport.close();
      pool.onClosed(origin, this);
    }
  }

  @Override
  public void onData(Bytes data) {
    onInput(data);
  }

  @Override
  public void onEnd() {
    onInput(null);
  }

  private void onInput(@Nullable Bytes data) {
    reading = false;
    if (exchange != null) {
      exchange.onInput(data);
    } else {
      close();
    }
  }

  @Override
  public void onDrain() {
    if (exchange != null) {
      exchange.onDrain();
    }
  }

  @Override
  public void onProgress() {}

  @Override
  public void onClose(@Nullable Throwable error) {
    if (exchange != null) {
      exchange.onBroken(error != null ? error : ClientErrors.hangUp());
    }
    close();
    finishConnection();
  }

  @Override
  protected void abort(Throwable reason) {
    if (exchange != null) {
      exchange.destroy(reason);
    }
    close();
  }

  @Override
  protected String describe() {
    return "HTTP connection " + origin;
  }

  private final class IdleTimeout extends Deadline {
    @Override
    protected SerialContext context() {
      return context;
    }

    @Override
    protected void expire() {
      pool.retire(ClientConnection.this);
    }
  }
}
