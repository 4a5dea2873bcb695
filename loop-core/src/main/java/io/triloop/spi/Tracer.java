package io.triloop.spi;

/**
 * Hears of everything that an event loop and its pool do, on the thread that does it, so it must be
 * thread-safe. A task is known by its identity alone, and may be queued more than once.
 */
public interface Tracer {
  /** Makes the tracer of a runtime that is being constructed, and has no thread yet. */
  interface Factory {
    Tracer create(AbstractRuntime runtime, int loops, int poolSize);
  }

  /** The loop has reached a phase. */
  void entered(Stage phase);

  /** The loop has nothing to do until a timer, a socket or another thread wakes it. */
  void sleeping();

  /** {@code task} waits for a promise, and is queued when that settles. */
  void waiting(Object task);

  /** {@code task} will run whenever its socket is ready. */
  void watching(Object task);

  /** {@code task} has joined the queue of {@code stage}. */
  void queued(Stage stage, Object task);

  /** {@code task} has joined the timers, and is due in {@code nanos}. */
  void timerSet(Object task, long nanos);

  /** {@code task} has left the queue of {@code stage}, if it was there, without running. */
  void dropped(Stage stage, Object task);

  /** {@code task} is about to run. Socket events and steps of {@code run} were in no queue. */
  void started(Stage stage, Object task);

  /** The task that this thread started last has returned. */
  void ended();
}
