package io.triloop.spi;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the queued tasks, and the contexts with referenced work, that keep a runtime alive. */
public final class Liveness {
  // Starts with one share, which the first run takes over: until then a runtime is simply on.
  private final AtomicLong shares = new AtomicLong(1);
  private final Queue<Runnable> waitingForLife = new ConcurrentLinkedQueue<>();
  private final Runnable onIdle;

  Liveness(Runnable onIdle) {
    this.onIdle = onIdle;
  }

  public void retain() {
    if (shares.getAndIncrement() == 0) {
      revive();
    }
  }

  public void release() {
    if (shares.decrementAndGet() == 0) {
      onIdle.run();
    }
  }

  public boolean isAlive() {
    return shares.get() > 0;
  }

  long shares() {
    return shares.get();
  }

  /**
   * Holds unreferenced work back while nothing is alive.
   *
   * @return false if the runtime is alive; otherwise {@code resume} runs, on any thread, when it is
   */
  public boolean deferIfIdle(Runnable resume) {
    if (isAlive()) {
      return false;
    }
    waitingForLife.add(resume);
    if (isAlive()) {
      revive();
    }
    return true;
  }

  private void revive() {
    for (Runnable resume; isAlive() && (resume = waitingForLife.poll()) != null; ) {
      resume.run();
    }
  }
}
