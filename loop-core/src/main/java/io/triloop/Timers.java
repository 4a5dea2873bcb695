package io.triloop;

import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Operation;
import io.triloop.spi.SerialContext;
import io.triloop.spi.ThreadSleep;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Scheduling, under Node's names. A callback runs in the context that scheduled it. Delays are
 * rounded up to whole milliseconds, and to at least one; a timer never fires early.
 */
public final class Timers {
  private static final long MILLISECOND = 1_000_000;

  /** Seventy years: as good as for ever, and a deadline this far off cannot overflow. */
  private static final long LONGEST = Long.MAX_VALUE / 4;

  private final AbstractRuntime runtime;

  /** For runtimes. Applications call {@link AsyncRuntime#timers}. */
  public Timers(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Runs {@code callback} once, after {@code delay}. */
  public Timeout setTimeout(Runnable callback, Duration delay) {
    return runtime.callerContext().timer(Objects.requireNonNull(callback), nanos(delay), false);
  }

  /** Runs {@code callback} repeatedly, each time {@code period} after its last run started. */
  public Timeout setInterval(Runnable callback, Duration period) {
    return runtime.callerContext().timer(Objects.requireNonNull(callback), nanos(period), true);
  }

  /** Runs {@code callback} as soon as waiting I/O has had its turn. */
  public Immediate setImmediate(Runnable callback) {
    return runtime.callerContext().immediate(Objects.requireNonNull(callback));
  }

  /** The same as {@code timeout.cancel()}. */
  public void clearTimeout(Timeout timeout) {
    timeout.cancel();
  }

  /** The same as {@code interval.cancel()}. */
  public void clearInterval(Timeout interval) {
    interval.cancel();
  }

  /** The same as {@code immediate.cancel()}. */
  public void clearImmediate(Immediate immediate) {
    immediate.cancel();
  }

  /** Runs {@code callback} right after the current one, ahead of microtasks. */
  public void nextTick(Runnable callback) {
    Objects.requireNonNull(callback);
    SerialContext context = runtime.currentContext();
    if (context != null) {
      context.nextTick(callback);
    } else {
      runtime.root().execute(callback);
    }
  }

  /** Runs {@code callback} after the current one and its ticks, in line with promise callbacks. */
  public void queueMicrotask(Runnable callback) {
    Objects.requireNonNull(callback);
    SerialContext context = runtime.currentContext();
    if (context != null) {
      // Microtasks outlive the runtime for the sake of promises. An endless chain must not.
      if (!runtime.isClosed()) {
        context.queueMicrotask(callback);
      }
    } else {
      runtime.root().execute(callback);
    }
  }

  /** Fulfils after {@code delay}. */
  public Promise<@Nullable Void> sleep(Duration delay) {
    return sleep(delay, AbortSignal.NEVER);
  }

  /** Fulfils after {@code delay}, unless {@code signal} aborts first. */
  public Promise<@Nullable Void> sleep(Duration delay, AbortSignal signal) {
    return Operation.<@Nullable Void>start(
        runtime,
        "sleep",
        signal,
        sleep -> sleep.onAbort(setTimeout(() -> sleep.settle(null, null), delay)));
  }

  /** Blocks this thread for {@code delay}. On a loop or Netty thread, that stalls the loop. */
  public void sleepSync(Duration delay) {
    ThreadSleep.sleep(nanos(delay), AbortSignal.NEVER);
  }

  /** As {@link #sleepSync(Duration)}, but throws if {@code signal} aborts first. */
  public void sleepSync(Duration delay, AbortSignal signal) {
    ThreadSleep.sleep(nanos(delay), signal);
  }

  /**
   * Returns a signal that aborts with {@code ETIMEDOUT} after {@code delay}. Its timer does not
   * keep the runtime alive.
   */
  public AbortSignal abortAfter(Duration delay) {
    AbortController controller = new AbortController();
    setTimeout(() -> controller.abort(Combinators.timedOut(delay)), delay).unref();
    return controller.signal();
  }

  /** As {@link #inSlices(Duration, Callable, AbortSignal)}, without a signal. */
  public Promise<@Nullable Void> inSlices(Duration slice, Callable<Boolean> step) {
    return inSlices(slice, step, AbortSignal.NEVER);
  }

  /**
   * Runs long CPU work without starving others: calls {@code step} until it returns false, and lets
   * timers and I/O have a turn whenever {@code slice} has been used up.
   */
  public Promise<@Nullable Void> inSlices(
      Duration slice, Callable<Boolean> step, AbortSignal signal) {
    long budget = TimeUnit.NANOSECONDS.convert(slice);
    return Operation.<@Nullable Void>start(
        runtime, "sliced work", signal, work -> queueSlice(work, budget, step));
  }

  private void queueSlice(Operation<@Nullable Void> work, long budget, Callable<Boolean> step) {
    work.onAbort(setImmediate(() -> runSlice(work, budget, step)));
  }

  private void runSlice(Operation<@Nullable Void> work, long budget, Callable<Boolean> step) {
    long start = System.nanoTime();
    try {
      do {
        if (!step.call()) {
          work.resolve(null);
          return;
        }
      } while (work.isOpen() && System.nanoTime() - start < budget);
    } catch (Throwable e) {
      work.reject(e);
      return;
    }
    queueSlice(work, budget, step);
  }

  private static long nanos(Duration delay) {
    long nanos = Math.clamp(TimeUnit.NANOSECONDS.convert(delay), MILLISECOND, LONGEST);
    return Math.ceilDiv(nanos, MILLISECOND) * MILLISECOND;
  }
}
