package io.triloop.spi.http;

import io.triloop.http.ServerOptions;
import io.triloop.spi.Deadline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A server connection's one time-out, which follows what the connection is waiting for. */
public abstract class RequestTimer extends Deadline {
  private static final int BODY_STEP = 1024;

  /** What the client owes. */
  public enum Wait {
    NOTHING,
    REQUEST,
    HEADERS,
    BODY,
    WRITE
  }

  private Wait waiting = Wait.NOTHING;
  private int bodyBytes;

  /** The time spent waiting for this step of the body; while waiting, less the clock's reading. */
  private long bodyNanos;

  protected abstract ServerOptions options();

  /** The client has taken too long. {@code refusal} is the answer that it is owed, if any. */
  protected abstract void onTimeout(@Nullable Refusal refusal);

  /** Says what is awaited now. Saying the same again leaves the clock running. */
  public final void waitFor(Wait next) {
    if (next == waiting) {
      return;
    }
    if (waiting == Wait.BODY) {
      bodyNanos += context().now();
    }
    waiting = next;
    switch (next) {
      case NOTHING -> clear();
      case REQUEST -> set(options().keepAliveTimeout());
      case HEADERS -> set(options().headersTimeout());
      case WRITE -> set(options().writeTimeout());
      case BODY -> {
        Duration limit = options().bodyTimeout();
        Duration left = limit.minusNanos(bodyNanos);
        set(limit.isZero() || left.isPositive() ? left : Duration.ofNanos(1));
        bodyNanos -= context().now();
      }
    }
  }

  /** Starts afresh: a head has come whole, or the client has taken some of its response. */
  public final void restart() {
    waitFor(Wait.NOTHING);
    bodyBytes = 0;
    bodyNanos = 0;
  }

  /** Counts body bytes. Only a full step restarts the clock, so that a trickle runs out of time. */
  public final void onBodyBytes(int count) {
    bodyBytes += count;
    if (bodyBytes >= BODY_STEP) {
      if (waiting == Wait.BODY) {
        waitFor(Wait.NOTHING);
      }
      bodyBytes = 0;
      bodyNanos = 0;
    }
  }

  @Override
  protected final void expire() {
    onTimeout(
        switch (waiting) {
          case HEADERS -> new Refusal(408, "the headers came too slowly");
          case BODY -> new Refusal(408, "the body came too slowly");
          case NOTHING, REQUEST, WRITE -> null;
        });
  }
}
