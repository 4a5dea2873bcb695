package io.triloop.loop;

import io.triloop.Immediate;
import io.triloop.Timeout;
import io.triloop.spi.ContextThread;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Shutdown;
import io.triloop.spi.TaskQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One thread that turns through Node's phases. It is the context of everything that it runs. */
final class EventLoop extends SerialContext {
  /** So that a flood from other threads cannot starve sockets and timers. */
  private static final int INBOX_TASKS_PER_TURN = 1024;

  final TimerQueue timers = new TimerQueue(this);
  final ImmediateQueue immediates = new ImmediateQueue(this);
  final Poller poller;

  private final Thread thread;
  private final TaskQueue<Runnable> pendingCallbacks = new TaskQueue<>();
  private final TaskQueue<Runnable> closeCallbacks = new TaskQueue<>();

  // The only ways in from other threads.
  private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> programs = new ConcurrentLinkedQueue<>();
  private volatile boolean stopping;
  private volatile boolean ended;

  EventLoop(LoopRuntime runtime, String name) {
    super(runtime);
    thread = new ContextThread(this, this::runUntilStopped, name);
    poller = new Poller(this, thread);
  }

  private void runUntilStopped() {
    try {
      while (!stopping) {
        runAll(programs, Integer.MAX_VALUE);
        if (isAlive()) {
          timers.runDue();
          do {
            turn();
          } while (isAlive() && programs.isEmpty() && !stopping);
        } else {
          rest();
        }
      }
      runPhase(pendingCallbacks);
      runPhase(closeCallbacks);
    } finally {
      poller.close();
      ended = true;
      if (hasMail()) {
        postAfterClose(this::runLeftovers);
      }
    }
  }

  private void turn() {
    runPhase(pendingCallbacks);
    poll();
    immediates.runBatch();
    runPhase(closeCallbacks);
    timers.runDue();
  }

  private void poll() {
    boolean workWaits =
        immediates.hasReferenced() || !pendingCallbacks.isEmpty() || !closeCallbacks.isEmpty();
    poller.poll(workWaits || !isAlive() ? 0 : timers.nanosUntilNext());
    runAll(inbox, INBOX_TASKS_PER_TURN);
  }

  /** With nothing referenced, unreferenced timers and sockets wait too, as if Node had exited. */
  private void rest() {
    if (runtime().liveness().deferIfIdle(() -> post(() -> {}))) {
      while (!isAlive() && programs.isEmpty() && !stopping) {
        poller.park();
        runAll(inbox, INBOX_TASKS_PER_TURN);
      }
    }
  }

  private boolean isAlive() {
    return runtime().liveness().isAlive();
  }

  /** Runs the callbacks that were queued when the phase began. */
  private void runPhase(TaskQueue<Runnable> callbacks) {
    for (int left = callbacks.size(); left > 0; left--) {
      Runnable callback = callbacks.poll();
      if (callback != null) {
        addReferences(-1);
        run(callback);
      }
    }
  }

  private void runAll(Queue<Runnable> tasks, int limit) {
    Runnable task;
    for (int count = 0; count < limit && (task = tasks.poll()) != null; count++) {
      invoke(task);
    }
  }

  private void runLeftovers() {
    runAll(programs, Integer.MAX_VALUE);
    runAll(inbox, Integer.MAX_VALUE);
  }

  /** Queues the report of I/O that finished inside the call that started it. */
  void queuePending(Runnable callback) {
    queue(pendingCallbacks, callback);
  }

  /** Queues the report that a handle has closed. */
  void queueClose(Runnable callback) {
    queue(closeCallbacks, callback);
  }

  private void queue(TaskQueue<Runnable> phase, Runnable callback) {
    if (stopping) {
      execute(callback);
    } else {
      addReferences(1);
      phase.add(callback);
    }
  }

  /** Tells whether another thread has left something that the loop must not sleep through. */
  boolean hasMail() {
    return !inbox.isEmpty() || !programs.isEmpty();
  }

  @Override
  public void post(Runnable task) {
    inbox.add(task);
    announce();
  }

  @Override
  protected void postTopLevel(Runnable step) {
    programs.add(step);
    announce();
  }

  private void announce() {
    // Read after the add, so that either the ending thread sees the task or this sees it ended.
    if (ended) {
      postAfterClose(this::runLeftovers);
    } else {
      poller.wake();
    }
  }

  @Override
  public Timeout timer(Runnable callback, long delayNanos, boolean repeat) {
    return new LoopTimeout(this, callback, delayNanos, repeat).refresh();
  }

  @Override
  public Immediate immediate(Runnable callback) {
    return immediates.add(callback);
  }

  @Override
  protected List<String> describeReferences() {
    List<String> all = new ArrayList<>(super.describeReferences());
    all.addAll(timers.describeReferenced());
    all.addAll(immediates.describeReferenced());
    return all;
  }

  void start() {
    thread.start();
  }

  void stop() throws InterruptedException {
    post(() -> stopping = true);
    Duration patience = Duration.ofSeconds(Shutdown.PATIENCE_SECONDS);
    if (!thread.join(patience)) {
      thread.interrupt();
      thread.join(patience);
    }
  }
}
