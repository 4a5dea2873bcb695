package io.triloop.vthread;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;

/** Makes the pools' threads and remembers them, as a pool terminates just before its threads do. */
final class PlatformThreads {
  private static final Duration LAST_STEPS = Duration.ofSeconds(1);

  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();

  ThreadFactory named(String name) {
    ThreadFactory factory = Thread.ofPlatform().daemon().name(name + "-", 0).factory();
    return body -> {
      threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
      Thread thread = factory.newThread(body);
      threads.add(thread);
      return thread;
    };
  }

  /** Waits for the threads of pools that have been stopped. */
  void join() throws InterruptedException {
    long deadline = System.nanoTime() + LAST_STEPS.toNanos();
    for (Thread thread : threads) {
      if (thread.isAlive()) {
        thread.join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    }
  }
}
