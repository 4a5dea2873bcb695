package io.triloop.spi;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;

/** Closes a runtime: first its handles, then its blocking code, then its own threads. */
public final class Shutdown {
  /** How long running work gets to end by itself, and then again after an interrupt. */
  public static final int PATIENCE_SECONDS = 5;

  private final AbstractRuntime runtime;
  private final ExecutorService blockingThreads;
  private final AtomicBoolean started = new AtomicBoolean();
  private final Thread closer = Thread.ofVirtual().name("triloop-close").unstarted(this::close);
  private final CountDownLatch finished = new CountDownLatch(1);

  Shutdown(AbstractRuntime runtime, ExecutorService blockingThreads) {
    this.runtime = runtime;
    this.blockingThreads = blockingThreads;
  }

  /** Lets running work end, since an interrupt could cut a file short, and only then insists. */
  public static void stop(ExecutorService executor) throws InterruptedException {
    executor.shutdown();
    if (!executor.awaitTermination(PATIENCE_SECONDS, SECONDS)) {
      executor.shutdownNow();
      if (!executor.awaitTermination(PATIENCE_SECONDS, SECONDS)) {
        Errors.LOG.log(System.Logger.Level.WARNING, "A thread ignored the runtime's close");
      }
    }
  }

  void start(boolean wait) {
    if (started.compareAndSet(false, true)) {
      if (wait && !Thread.currentThread().isInterrupted()) {
        close();
      } else {
        closer.start();
      }
    }
    try {
      if (wait) {
        finished.await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void close() {
    try {
      abortHandles();
      stop(blockingThreads);
      runtime.stopThreads();
    } catch (InterruptedException e) {
      Thread.startVirtualThread(this::close);
      Thread.currentThread().interrupt();
      return;
    }
    finished.countDown();
  }

  private void abortHandles() throws InterruptedException {
    Throwable reason = Errors.runtimeClosed();
    List<SerialContext> contexts = runtime.contexts();
    CountDownLatch aborted = new CountDownLatch(contexts.size());
    for (SerialContext context : contexts) {
      context.execute(
          () -> {
            context.abortAll(reason);
            aborted.countDown();
          });
    }
    // A context whose callback is stuck catches up once its thread has been interrupted.
    if (!aborted.await(PATIENCE_SECONDS, SECONDS)) {
      blockingThreads.shutdownNow();
    }
  }
}
