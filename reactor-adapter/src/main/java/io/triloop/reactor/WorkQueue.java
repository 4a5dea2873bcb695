package io.triloop.reactor;

import io.triloop.Registration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * One queue in front of a Reactor scheduler.
 *
 * <p>Reactor's schedulers tie a task to a thread as it is submitted, so a short job can wait behind
 * a long one while other threads are idle; and they refuse tasks past a cap, and interrupt one that
 * is cancelled. Here a worker gets a job only when it is free, and the other jobs wait in order.
 */
final class WorkQueue {
  private static final int IDLE_SECONDS = 60;

  private final int size;
  private final ThreadFactory threadFactory;
  private final Function<ThreadFactory, Scheduler> newScheduler;
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final CountDownLatch finished = new CountDownLatch(1);

  // Guarded by this.
  private final SequencedSet<Job> ready = new LinkedHashSet<>();
  private final SequencedSet<Job> heldBack = new LinkedHashSet<>();
  private final Deque<Scheduler.Worker> idle = new ArrayDeque<>();
  private @Nullable Scheduler scheduler;
  private int busy;
  private int slowAdmitted;
  private boolean stopping;

  private WorkQueue(
      int size, ThreadFactory threadFactory, Function<ThreadFactory, Scheduler> newScheduler) {
    this.size = size;
    this.threadFactory = threadFactory;
    this.newScheduler = newScheduler;
  }

  static WorkQueue boundedElastic(int size) {
    return new WorkQueue(
        size,
        platformThreads("boundedElastic"),
        factory -> Schedulers.newBoundedElastic(size, Integer.MAX_VALUE, factory, IDLE_SECONDS));
  }

  static WorkQueue parallel(int size) {
    return new WorkQueue(
        size, platformThreads("parallel"), factory -> Schedulers.newParallel(size, factory));
  }

  static WorkQueue virtual(int size) {
    return new WorkQueue(
        size,
        Thread.ofVirtual().name("triloop-reactor-virtual").factory(),
        factory -> Schedulers.fromExecutorService(Executors.newThreadPerTaskExecutor(factory)));
  }

  private static ThreadFactory platformThreads(String kind) {
    return Thread.ofPlatform().daemon().name("triloop-reactor-" + kind + "-", 0).factory();
  }

  /** Queues {@code work}. Slow jobs take at most half of the workers. */
  Registration submit(Runnable work, boolean slow) {
    Job job = new Job(work, slow);
    Scheduler.Worker worker = admit(job);
    if (worker != null) {
      try {
        worker.schedule(() -> work(worker, job));
      } catch (RejectedExecutionException stopped) {
        // Work that releases something may still come after the close.
        Thread.startVirtualThread(() -> work(worker, job));
      }
    }
    return job;
  }

  /** Returns a worker for {@code job}, or queues it and returns null. */
  private synchronized Scheduler.@Nullable Worker admit(Job job) {
    if (job.slow) {
      if (slowAdmitted >= Math.max(1, size / 2)) {
        heldBack.add(job);
        return null;
      }
      slowAdmitted++;
    }
    if (busy == size) {
      ready.add(job);
      return null;
    }
    busy++;
    return idle.isEmpty() ? scheduler().createWorker() : idle.pop();
  }

  private synchronized Scheduler scheduler() {
    if (scheduler == null) {
      scheduler = newScheduler.apply(this::newThread);
      if (stopping) {
        scheduler.dispose();
      }
    }
    return scheduler;
  }

  private Thread newThread(Runnable body) {
    Thread thread =
        threadFactory.newThread(
            () -> {
              try {
                body.run();
              } finally {
                threads.remove(Thread.currentThread());
              }
            });
    threads.add(thread);
    return thread;
  }

  private void work(Scheduler.Worker worker, Job first) {
    for (Job job = first; job != null; job = next(worker, job)) {
      job.work.run();
      // One job's interrupt is not for the next.
      Thread.interrupted();
    }
  }

  private synchronized @Nullable Job next(Scheduler.Worker worker, Job done) {
    release(done);
    if (!ready.isEmpty()) {
      return ready.removeFirst();
    }
    idle.push(worker);
    if (--busy == 0 && stopping) {
      finished.countDown();
    }
    return null;
  }

  private synchronized void release(Job job) {
    if (job.slow && heldBack.isEmpty()) {
      slowAdmitted--;
    } else if (job.slow) {
      ready.add(heldBack.removeFirst());
    }
  }

  private synchronized void remove(Job job) {
    if (ready.remove(job)) {
      release(job);
    } else {
      heldBack.remove(job);
    }
  }

  boolean ownsCurrentThread() {
    return threads.contains(Thread.currentThread());
  }

  /** Lets running work end, since an interrupt could cut a file short, and only then insists. */
  void stop() throws InterruptedException {
    Scheduler used;
    synchronized (this) {
      stopping = true;
      used = scheduler;
      if (busy == 0) {
        finished.countDown();
      }
    }
    if (used != null) {
      // disposeGracefully() would wait on a global thread, which lingers.
      var unused = finished.await(Threads.PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
      List<Thread> running = List.copyOf(threads);
      used.dispose();
      Threads.joinOrWarn(running);
    }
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
      remove(this);
    }
  }
}
