package io.triloop;

import io.triloop.spi.SerialContext;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A lane of callbacks that never overlap: each happens-before the next, and ticks and microtasks
 * drain after each. A callback runs in the context that registered it.
 *
 * <p>Contexts may run in parallel. State that several connections share is therefore safe only if
 * it is thread-safe, or touched in one context alone, through {@link #execute} or {@link #call}.
 */
public interface Context extends Executor {
  /**
   * Returns the context of the running callback.
   *
   * @throws IllegalStateException outside any runtime
   */
  static Context current() {
    return SerialContext.require("Context.current()");
  }

  /** Returns the runtime that this belongs to. */
  AsyncRuntime runtime();

  /** Tells whether the caller is running in this context. */
  boolean isCurrent();

  /** Queues {@code task} to run here, never inline. Tasks from one thread run in order. */
  @Override
  void execute(Runnable task);

  /** Starts {@code work} in this context, at once if it is current, and relays its outcome. */
  <T extends @Nullable Object> Promise<T> call(Callable<Promise<T>> work);
}
