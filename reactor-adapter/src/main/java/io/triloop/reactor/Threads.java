package io.triloop.reactor;

import io.triloop.spi.Errors;
import io.triloop.spi.Shutdown;
import java.time.Duration;
import java.util.Collection;

/** Waits for threads that no executor of ours owns, with the patience that closing promises. */
final class Threads {
  static final Duration PATIENCE = Duration.ofSeconds(Shutdown.PATIENCE_SECONDS);

  private Threads() {}

  /** Joins {@code threads}; if they take too long, calls {@code insist} and waits once more. */
  static void join(Collection<Thread> threads, Runnable insist) throws InterruptedException {
    if (!join(threads)) {
      insist.run();
      joinOrWarn(threads);
    }
  }

  static void joinOrWarn(Collection<Thread> threads) throws InterruptedException {
    if (!join(threads)) {
      Errors.LOG.log(System.Logger.Level.WARNING, "A thread ignored the runtime's close");
    }
  }

  private static boolean join(Collection<Thread> threads) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (Thread thread : threads) {
      if (thread.isAlive() && !thread.join(Duration.ofNanos(deadline - System.nanoTime()))) {
        return false;
      }
    }
    return true;
  }
}
