package io.triloop.spi;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The life of the thread that {@code spawn} starts: the work, in a context of its own. */
record SpawnedTask<T extends @Nullable Object>(Operation<T> operation, Callable<T> work)
    implements Runnable {

  @Override
  public void run() {
    LockContext own = new LockContext(operation.context().runtime());
    Runnable settle;
    own.enter();
    try {
      settle = attempt();
      // The work's interrupt must not reach what this thread runs next.
      Thread.interrupted();
      // Ticks that are left may block, so they get another thread and hold up no result.
      if (!own.hasQueuedWork()) {
        own.drain();
      }
    } finally {
      own.exit();
    }
    if (operation.context() instanceof LockContext caller) {
      caller.postAndServe(() -> caller.run(settle));
    } else {
      settle.run();
    }
  }

  private Runnable attempt() {
    try {
      T value = work.call();
      return () -> operation.resolve(value);
    } catch (Throwable e) {
      return () -> operation.reject(e);
    }
  }
}
