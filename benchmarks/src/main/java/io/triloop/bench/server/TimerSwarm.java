package io.triloop.bench.server;

import io.triloop.AsyncRuntime;
import io.triloop.Deferred;
import io.triloop.Promise;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Many timers at once, and how late each was. Their delays are spread evenly from the shortest to
 * twice that. The summary has, in this order: how many were pending at once, then the least,
 * median, 99th-percentile and greatest lateness in nanoseconds.
 */
final class TimerSwarm {
  private static final long PRIME = 7919;

  private final AsyncRuntime runtime;
  private final long shortestMillis;
  private final long[] lateness;
  private final AtomicInteger set = new AtomicInteger();
  private final AtomicInteger fired = new AtomicInteger();
  private final AtomicInteger recorded = new AtomicInteger();
  private final Deferred<String> summary;
  private volatile int setBeforeFirstFired;

  TimerSwarm(AsyncRuntime runtime, int count, long shortestMillis) {

    this.runtime = runtime;
    this.shortestMillis = shortestMillis;
    lateness = new long[count];
    summary = runtime.deferred();
  }

  /** Sets a time-out for each. */
  Promise<String> withCallbacks() {
    for (int i = 0; i < lateness.length; i++) {
      Duration delay = delay(i);
      long due = dueAfter(delay);
      runtime.timers().setTimeout(() -> fire(due), delay);
    }
    return summary.promise();
  }

  /** Puts a thread to sleep for each. */
  Promise<String> withThreads() {
    for (int i = 0; i < lateness.length; i++) {
      Duration delay = delay(i);
      runtime.<@Nullable Void>spawn(
          () -> {
            long due = dueAfter(delay);
            runtime.timers().sleepSync(delay);
            fire(due);
            return null;
          });
    }
    return summary.promise();
  }

  /** Out of order, as the time-outs of unrelated requests are. */
  private Duration delay(int index) {
    return Duration.ofMillis(shortestMillis + index * PRIME % shortestMillis);
  }

  private long dueAfter(Duration delay) {
    set.incrementAndGet();
    return System.nanoTime() + delay.toNanos();
  }

  private void fire(long due) {
    long late = System.nanoTime() - due;
    int slot = fired.getAndIncrement();
    lateness[slot] = late;
    if (slot == 0) {
      setBeforeFirstFired = set.get();
    }
    if (recorded.incrementAndGet() == lateness.length) {
      Arrays.sort(lateness);
      summary.resolve(
          "%s %s %s %s %s".formatted(setBeforeFirstFired, at(0), at(0.5), at(0.99), at(1)));
    }
  }

  private long at(double quantile) {
    return lateness[(int) (quantile * (lateness.length - 1))];
  }
}
