package io.triloop.vthread;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.triloop.Registration;
import io.triloop.spi.Lane;
import io.triloop.spi.Shutdown;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Where work goes that leaves its context. What blocks gets a virtual thread. CPU work and name
 * lookups get platform threads, since either would hold a carrier, and stall its connections.
 */
final class Workers {
  private static final int LOOKUPS_AT_ONCE = 64;
  private static final int IDLE_SECONDS = 60;
  private static final ThreadLocal<@Nullable Workers> OWNER = new ThreadLocal<>();

  private final int limit;
  private final ExecutorService blocking;
  private final ExecutorService lookups;
  private final ExecutorService compute;

  /** Takes how many blocking jobs may run at once, or zero for any number. */
  Workers(int limit, boolean virtual, PlatformThreads platform) {
    this.limit = limit;
    ThreadFactory threads =
        virtual
            ? Thread.ofVirtual().name("triloop-offload").factory()
            : platform.named("triloop-offload");
    if (limit > 0) {
      blocking = pool(limit, threads);
    } else if (virtual) {
      blocking = Executors.newThreadPerTaskExecutor(threads);
    } else {
      blocking = Executors.newCachedThreadPool(threads);
    }
    lookups =
        pool(
            limit > 0 ? Math.max(1, limit / 2) : LOOKUPS_AT_ONCE, platform.named("triloop-lookup"));
    compute = pool(Runtime.getRuntime().availableProcessors(), platform.named("triloop-compute"));
  }

  private static ExecutorService pool(int size, ThreadFactory threads) {
    var pool =
        new ThreadPoolExecutor(
            size, size, IDLE_SECONDS, SECONDS, new LinkedBlockingQueue<>(), threads);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  Registration submit(Lane lane, Runnable work) {
    ExecutorService executor =
        switch (lane) {
          case BLOCKING -> blocking;
          case SLOW -> lookups;
          case COMPUTE -> compute;
        };
    Job job = new Job(work);
    executor.execute(job);
    return job;
  }

  String describeLimit() {
    return limit > 0 ? Integer.toString(limit) : "unbounded";
  }

  boolean ownsCurrentThread() {
    return OWNER.get() == this;
  }

  void stop() throws InterruptedException {
    Shutdown.stop(blocking);
    Shutdown.stop(lookups);
    Shutdown.stop(compute);
  }

  /** Cancelling empties it, since taking it out of a queue would mean searching the queue. */
  private final class Job implements Runnable, Registration {
    private volatile @Nullable Runnable work;

    Job(Runnable work) {
      this.work = work;
    }

    @Override
    public void run() {
      Runnable wanted = work;
      if (wanted != null) {
        OWNER.set(Workers.this);
        wanted.run();
      }
    }

    @Override
    public void cancel() {
      work = null;
    }
  }
}
