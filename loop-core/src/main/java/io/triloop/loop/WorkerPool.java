package io.triloop.loop;

import io.triloop.Registration;
import io.triloop.spi.Shutdown;
import io.triloop.spi.Stage;
import io.triloop.spi.Tracer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of threads, started on demand, that take jobs in order. As in libuv, slow jobs may
 * occupy only half of them, so that name lookups cannot hold up files.
 *
 * <p>One worker at a time is called to the queue, and calls the next if it leaves jobs behind. So a
 * burst of short jobs costs the loop one wake-up, and long jobs still get a thread each.
 */
final class WorkerPool {
  private final int size;
  private final @Nullable Tracer tracer;
  private final Runnable onIdle;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();

  // Guarded by the lock. A cancelled job stays in its queue, emptied, until it is swept or reached.
  private final Queue<Job> queue = new ArrayDeque<>();
  private final Queue<Job> slowOverflow = new ArrayDeque<>();
  private final List<Thread> threads = new ArrayList<>();
  private int queued;
  private int running;
  private int slowRunning;
  private int sleeping;
  private boolean workerIsComing;
  private boolean stopping;

  /** {@code onIdle} is called, with the lock held, whenever a worker runs out of jobs. */
  WorkerPool(int size, @Nullable Tracer tracer, Runnable onIdle) {
    this.size = size;
    this.tracer = tracer;
    this.onIdle = onIdle;
  }

  PoolStatus status() {
    lock.lock();
    try {
      return new PoolStatus(size, running, queued);
    } finally {
      lock.unlock();
    }
  }

  Registration submit(Runnable work, boolean slow) {
    Job job = new Job(FlightEvents.mayRecord() ? FlightEvents.timed(work, this) : work, slow);
    if (tracer != null) {
      tracer.queued(Stage.POOL, job);
    }
    lock.lock();
    try {
      queue.add(job);
      queued++;
      callWorker();
    } finally {
      lock.unlock();
    }
    return job;
  }

  private void callWorker() {
    if (workerIsComing || stopping) {
      return;
    }
    if (sleeping > 0) {
      workArrived.signal();
      workerIsComing = true;
    } else if (threads.size() < size) {
      String name = "triloop-worker-" + threads.size();
      threads.add(Thread.ofPlatform().daemon().name(name).start(this::work));
      workerIsComing = true;
    }
  }

  private void work() {
    for (Job job = next(null); job != null; job = next(job)) {
      Objects.requireNonNull(job.work).run();
      // An idle worker must not hold on to what its last job used.
      job.work = null;
      if (tracer != null) {
        tracer.ended();
      }
      // A job's interrupt must not reach the next job.
      Thread.interrupted();
    }
  }

  private @Nullable Job next(@Nullable Job finished) {
    lock.lock();
    try {
      if (finished == null) {
        workerIsComing = false;
      } else {
        running--;
        slowRunning -= finished.slow ? 1 : 0;
      }
      while (!stopping) {
        Job job = take();
        if (job != null) {
          return begin(job);
        }
        onIdle.run();
        sleeping++;
        workArrived.awaitUninterruptibly();
        sleeping--;
        workerIsComing = false;
      }
      return null;
    } finally {
      lock.unlock();
    }
  }

  private @Nullable Job take() {
    boolean roomForSlow = slowRunning < Math.max(1, size / 2);
    while (true) {
      Job job = roomForSlow && !slowOverflow.isEmpty() ? slowOverflow.poll() : queue.poll();
      if (job == null || (job.waiting && (roomForSlow || !job.slow))) {
        return job;
      }
      if (job.waiting) {
        slowOverflow.add(job);
      }
    }
  }

  private Job begin(Job job) {
    job.waiting = false;
    queued--;
    running++;
    slowRunning += job.slow ? 1 : 0;
    if (tracer != null) {
      tracer.started(Stage.POOL, job);
    }
    if (queued > 0) {
      callWorker();
    }
    return job;
  }

  boolean ownsCurrentThread() {
    lock.lock();
    try {
      return threads.contains(Thread.currentThread());
    } finally {
      lock.unlock();
    }
  }

  /** Lets running jobs end, since an interrupt could cut a file short, and only then insists. */
  void stop() throws InterruptedException {
    lock.lock();
    try {
      stopping = true;
      workArrived.signalAll();
    } finally {
      lock.unlock();
    }
    if (!joinAll()) {
      threads.forEach(Thread::interrupt);
      joinAll();
    }
  }

  private boolean joinAll() throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofSeconds(Shutdown.PATIENCE_SECONDS).toNanos();
    for (Thread thread : threads) {
      if (!thread.join(Duration.ofNanos(deadline - System.nanoTime()))) {
        return false;
      }
    }
    return true;
  }

  private final class Job implements Registration {
    final boolean slow;
    @Nullable Runnable work;
    boolean waiting = true;

    Job(Runnable work, boolean slow) {
      this.work = work;
      this.slow = slow;
    }

    @Override
    public void cancel() {
      lock.lock();
      try {
        if (waiting) {
          waiting = false;
          work = null;
          queued--;
          sweepIfMostlyCancelled();
          if (tracer != null) {
            tracer.dropped(Stage.POOL, this);
          }
        }
      } finally {
        lock.unlock();
      }
    }

    private void sweepIfMostlyCancelled() {
      if (queue.size() + slowOverflow.size() > 2 * queued) {
        queue.removeIf(job -> !job.waiting);
        slowOverflow.removeIf(job -> !job.waiting);
      }
    }
  }
}
