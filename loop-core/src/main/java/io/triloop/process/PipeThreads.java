package io.triloop.process;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Handle;
import io.triloop.spi.Operation;
import io.triloop.spi.Shutdown;
import java.io.Closeable;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A platform thread for each pipe that is being waited on. The JDK can only block on a child's
 * pipes, for as long as the child likes, which would use up a pool or a virtual thread's carrier.
 */
final class PipeThreads extends Handle {
  private static final int IDLE_SECONDS = 10;

  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("triloop-pipe").factory(),
          // After the close every child is killed, and the JDK then closes its pipes.
          new ThreadPoolExecutor.DiscardPolicy());

  PipeThreads(AbstractRuntime runtime) {
    super(runtime.root());
  }

  /** Has the runtime's close end these threads. */
  PipeThreads register() {
    context.execute(
        () -> {
          setReferenced(false);
          open();
        });
    return this;
  }

  <T extends @Nullable Object> Promise<T> run(String name, AbortSignal signal, Callable<T> job) {
    return Operation.<T>start(
        context.runtime(),
        name,
        signal,
        operation -> threads.execute(() -> operation.complete(job)));
  }

  void close(Closeable pipe) {
    threads.execute(() -> Errors.closeQuietly(pipe));
  }

  @Override
  protected void abort(Throwable reason) {
    finish();
    threads.shutdown();
    context.runtime().startThread(this::awaitEnd);
  }

  private void awaitEnd() {
    try {
      // Only a pipe that an escaped descendant still holds can outlast this.
      threads.awaitTermination(Shutdown.PATIENCE_SECONDS - 1, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  protected String describe() {
    return "threads for child processes";
  }
}
