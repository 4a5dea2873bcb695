package io.triloop.loop;

import io.triloop.AbortSignal;
import io.triloop.spi.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Time for tests, which makes a loop's timers quick and exact. Give it to one {@link LoopRuntime}.
 *
 * <p>It stands still until it is {@linkplain #advance advanced}. During {@code run} it also jumps
 * to the next timer whenever the loop would sleep and the pool is idle. It does not wait for a
 * socket's peer, nor for blocking code that was spawned.
 */
public final class ManualClock {
  private volatile long nanos;
  private volatile @Nullable LoopRuntime runtime;

  // The loop's own.
  private final List<Operation<@Nullable Void>> advancing = new ArrayList<>();
  private long target;

  /** Makes a clock at zero. */
  public ManualClock() {}

  /** Returns how far the clock has moved since it was made. */
  public Duration elapsed() {
    return Duration.ofNanos(nanos);
  }

  /**
   * Moves the clock on. In one of the loop's callbacks this acts as if the callback had been busy
   * for that long. From any other thread it fires each timer on the way at its own time, and
   * returns when they have run.
   */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock cannot go back: " + time);
    }
    long step = time.toNanos();
    LoopRuntime driven = runtime;
    if (driven == null || driven.root().isCurrent()) {
      moveBy(step);
    } else {
      driven
          .root()
          .<@Nullable Void>call(
              () ->
                  Operation.<@Nullable Void>start(
                      driven, "clock advance", AbortSignal.NEVER, waiter -> aim(waiter, step)))
          .await();
    }
  }

  private void aim(Operation<@Nullable Void> waiter, long step) {
    target = Math.addExact(Math.max(target, nanos), step);
    advancing.add(waiter);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the loop writes.
  private void moveBy(long step) {
    nanos += step;
  }

  long nanos() {
    return nanos;
  }

  void drive(LoopRuntime owner) {
    if (runtime != null) {
      throw new IllegalArgumentException("this clock already drives another runtime");
    }
    runtime = owner;
  }

  /** Stands in for a sleep of {@code wait}. Returns false if the loop must really sleep. */
  boolean skip(long wait) {
    LoopRuntime driven = Objects.requireNonNull(runtime);
    EventLoop loop = driven.loops().getFirst();
    // The pool before the mail: a job sends its result before it counts as finished.
    boolean mayJump = driven.lifecycle().isRunning() && driven.poolStatus().isIdle();
    if (loop.hasMail()) {
      return false;
    }
    if (advancing.isEmpty()) {
      if (!mayJump || wait == Poller.FOREVER) {
        return false;
      }
      moveBy(wait);
    } else if (nanos < target) {
      moveBy(Math.min(wait, target - nanos));
    } else {
      advancing.forEach(waiter -> waiter.settle(null, null));
      advancing.clear();
      loop.drain();
    }
    return true;
  }
}
