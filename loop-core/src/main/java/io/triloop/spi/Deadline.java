package io.triloop.spi;

import io.triloop.Timeout;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A time-out that is moved far more often than it expires. Moving it later only stores a number;
 * the timer finds that out when it fires. It keeps nothing alive, and is confined to its context.
 */
public abstract class Deadline implements Runnable {
  private static final long MILLISECOND = 1_000_000;

  /** Time for input that arrived while the context was stalled to be read before it is blamed. */
  private static final long LAST_CHANCE = 20 * MILLISECOND;

  private @Nullable Timeout timer;
  private long due;
  private long timerDue;
  private boolean running;
  private boolean lastChance;

  protected abstract SerialContext context();

  /** Called in the context when the time is up. */
  protected abstract void expire();

  /** Sets the deadline {@code limit} from now. A zero limit means none. */
  public final void set(Duration limit) {
    running = limit.isPositive();
    if (running) {
      long nanos = Math.min(TimeUnit.NANOSECONDS.convert(limit), Long.MAX_VALUE / 4);
      long now = context().now();
      due = now + nanos;
      lastChance = false;
      if (timer == null || due - timerDue < 0) {
        arm(now, nanos);
      }
    }
  }

  /** Suspends the deadline, cheaply. */
  public final void clear() {
    running = false;
  }

  /** Ends the deadline and frees its timer. */
  public final void cancel() {
    running = false;
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
  }

  private void arm(long now, long nanos) {
    if (timer != null) {
      timer.cancel();
    }
    // Rounded down to three significant bits, so that thousands share a few timer lists.
    long millis = Math.ceilDiv(nanos, MILLISECOND);
    long delay = (millis & -Math.max(1, Long.highestOneBit(millis) >> 2)) * MILLISECOND;
    timerDue = now + delay;
    timer = context().timer(this, delay, false).unref();
  }

  @Override
  public final void run() {
    timer = null;
    if (!running) {
      return;
    }
    long now = context().now();
    if (due - now > 0) {
      arm(now, due - now);
    } else if (!lastChance) {
      lastChance = true;
      arm(now, LAST_CHANCE);
    } else {
      running = false;
      expire();
    }
  }
}
