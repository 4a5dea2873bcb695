package io.triloop.bench.process;

import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * Adds up the times that this whole process stood still. The kernel soon runs a thread that has
 * been asleep, however busy the others are, so one that wakes very late was stopped with all the
 * rest: by the garbage collector, the kernel or a hypervisor.
 */
public final class Pauses {
  /** The name of the server's counter. */
  public static final String COUNTER = "pausedMillis";

  private static final long SLEEP_NANOS = 25_000_000;
  private static final long SHORTEST_PAUSE_NANOS = 40_000_000;

  private final LongAdder totalNanos = new LongAdder();

  private Pauses() {}

  static Pauses watch() {
    Pauses pauses = new Pauses();
    Thread.ofPlatform().name("triloop-pauses").daemon().start(pauses::sleepAndCount);
    return pauses;
  }

  private void sleepAndCount() {
    while (true) {
      long due = System.nanoTime() + SLEEP_NANOS;
      LockSupport.parkNanos(SLEEP_NANOS);
      long late = System.nanoTime() - due;
      if (late >= SHORTEST_PAUSE_NANOS) {
        totalNanos.add(late);
      }
    }
  }

  double totalMillis() {
    return totalNanos.sum() / 1e6;
  }
}
