package io.triloop.loop;

import io.triloop.Registration;
import io.triloop.spi.Shutdown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of threads, started on demand, that take jobs in order. As in libuv, slow jobs may
 * occupy only half of them, so that name lookups cannot hold up files.
 */
final class WorkerPool {
  private final int size;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();

  // Guarded by the lock. Sets, so that cancelling a queued job takes constant time.
  private final SequencedSet<Job> queue = new LinkedHashSet<>();
  private final SequencedSet<Job> slowOverflow = new LinkedHashSet<>();
  private final List<Thread> threads = new ArrayList<>();
  private int idle;
  private int slowRunning;
  private boolean stopping;

  WorkerPool(int size) {
    this.size = size;
  }

  int size() {
    return size;
  }

  Registration submit(Runnable work, boolean slow) {
    Job job = new Job(work, slow);
    lock.lock();
    try {
      queue.add(job);
      if (idle > 0) {
        idle--;
        workArrived.signal();
      } else if (threads.size() < size && !stopping) {
        Thread thread =
            Thread.ofPlatform().daemon().name("triloop-worker-" + threads.size()).start(this::work);
        threads.add(thread);
      }
    } finally {
      lock.unlock();
    }
    return job;
  }

  private void work() {
    for (Job job = next(null); job != null; job = next(job)) {
      job.work.run();
    }
  }

  private @Nullable Job next(@Nullable Job finished) {
    // A job's interrupt must not reach the next job.
    Thread.interrupted();
    lock.lock();
    try {
      if (finished != null && finished.slow) {
        if (!slowOverflow.isEmpty()) {
          return slowOverflow.removeFirst();
        }
        slowRunning--;
      }
      while (!stopping) {
        if (queue.isEmpty()) {
          idle++;
          workArrived.awaitUninterruptibly();
          continue;
        }
        Job job = queue.removeFirst();
        if (!job.slow) {
          return job;
        }
        if (slowRunning < Math.max(1, size / 2)) {
          slowRunning++;
          return job;
        }
        slowOverflow.add(job);
      }
      return null;
    } finally {
      lock.unlock();
    }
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
    final Runnable work;
    final boolean slow;

    Job(Runnable work, boolean slow) {
      this.work = work;
      this.slow = slow;
    }

    @Override
    public void cancel() {
      lock.lock();
      try {
        queue.remove(this);
        slowOverflow.remove(this);
      } finally {
        lock.unlock();
      }
    }
  }
}
