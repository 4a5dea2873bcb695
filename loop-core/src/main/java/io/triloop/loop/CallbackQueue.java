package io.triloop.loop;

import io.triloop.spi.Stage;
import io.triloop.spi.TaskQueue;

/** The pending phase or the close phase: reports of I/O that keep the loop alive until they run. */
final class CallbackQueue {
  private final EventLoop loop;
  private final Stage phase;
  private final TaskQueue<Runnable> callbacks = new TaskQueue<>();

  CallbackQueue(EventLoop loop, Stage phase) {
    this.loop = loop;
    this.phase = phase;
  }

  void add(Runnable callback) {
    loop.addReferences(1);
    callbacks.add(callback);
    loop.traceQueued(phase, callback);
  }

  boolean isEmpty() {
    return callbacks.isEmpty();
  }

  /** Runs those that were queued when the phase began. */
  void runBatch() {
    loop.enter(phase);
    for (int left = callbacks.size(); left > 0; left--) {
      Runnable callback = callbacks.poll();
      if (callback != null) {
        loop.addReferences(-1);
        loop.run(phase, callback, callback);
      }
    }
  }
}
