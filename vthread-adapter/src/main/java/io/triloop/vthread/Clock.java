package io.triloop.vthread;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.triloop.Registration;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Shutdown;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/** One thread that tells contexts that their time has come. No callback runs on it. */
final class Clock {
  private static final long SOON_NANOS = 1_000_000_000;

  private final ScheduledThreadPoolExecutor executor;
  private final AtomicBoolean wakesSoon = new AtomicBoolean();

  Clock(ThreadFactory threads) {
    executor = new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  Registration schedule(SerialContext context, long delayNanos, Runnable task) {
    // Each timer that becomes the earliest wakes the thread. Behind one that is due sooner, the
    // time-outs of connections, which nearly all get cancelled, come and go without that.
    if (delayNanos > SOON_NANOS && !wakesSoon.get() && wakesSoon.compareAndSet(false, true)) {
      var unused = executor.schedule(() -> wakesSoon.set(false), SOON_NANOS, NANOSECONDS);
    }
    Future<?> due = executor.schedule(() -> context.post(task), delayNanos, NANOSECONDS);
    return () -> due.cancel(false);
  }

  void stop() throws InterruptedException {
    Shutdown.stop(executor);
  }
}
