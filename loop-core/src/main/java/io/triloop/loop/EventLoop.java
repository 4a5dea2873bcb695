package io.triloop.loop;

import io.triloop.Immediate;
import io.triloop.Timeout;
import io.triloop.spi.ContextThread;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Shutdown;
import io.triloop.spi.Stage;
import io.triloop.spi.Tracer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One thread that turns through Node's phases. It is the context of everything that it runs. */
final class EventLoop extends SerialContext {
  /** So that a flood from other threads cannot starve sockets and timers. */
  private static final int INBOX_TASKS_PER_TURN = 1024;

  final TimerQueue timers = new TimerQueue(this);
  final PhaseHooks idle = new PhaseHooks(this, Stage.IDLE);
  final PhaseHooks prepare = new PhaseHooks(this, Stage.PREPARE);
  final Meter meter = new Meter(this);
  final Poller poller;
  final Thread thread;

  /** When the loop last came back from rest, in which no timer counts as late. */
  long turningSince;

  private final CallbackQueue pending = new CallbackQueue(this, Stage.PENDING);
  private final ImmediateQueue immediates = new ImmediateQueue(this);
  private final CallbackQueue closing = new CallbackQueue(this, Stage.CLOSE);
  private final @Nullable ManualClock clock;

  // The only ways in from other threads.
  private final Inbox inbox;
  private final Queue<Runnable> programs = new ConcurrentLinkedQueue<>();
  private boolean stopping;
  private volatile boolean ended;

  EventLoop(
      LoopRuntime runtime, String name, @Nullable ManualClock clock, @Nullable Tracer tracer) {
    super(runtime, tracer);
    this.clock = clock;
    turningSince = now();
    inbox = new Inbox(this, runtime.liveness());
    thread = new ContextThread(this, this::runUntilStopped, name);
    poller = new Poller(this, thread);
  }

  private void runUntilStopped() {
    try {
      while (!stopping) {
        runPrograms();
        if (isAlive()) {
          timers.runDue();
          do {
            turn();
          } while (isAlive() && programs.isEmpty() && !stopping);
        } else {
          rest();
        }
      }
      pending.runBatch();
      closing.runBatch();
    } finally {
      meter.endCallback();
      poller.close();
      ended = true;
      if (hasMail()) {
        postAfterClose(this::runLeftovers);
      }
    }
  }

  private void turn() {
    pending.runBatch();
    idle.runAll();
    prepare.runAll();
    if (!poll()) {
      return;
    }
    immediates.runBatch();
    closing.runBatch();
    timers.runDue();
  }

  /** Returns false if another thread ended the last referenced work while the loop slept. */
  private boolean poll() {
    enter(Stage.POLL);
    meter.endCallback();
    boolean workWaits =
        immediates.hasReferenced() || !pending.isEmpty() || !closing.isEmpty() || !idle.isEmpty();
    long wait = workWaits || !isAlive() ? 0 : timers.nanosUntilNext();
    boolean hadIo =
        (clock == null || wait == 0)
            ? poller.poll(wait)
            : poller.poll(0) || (!clock.skip(wait) && poller.poll(Poller.FOREVER));
    boolean goesOn = wait == 0 || hadIo || isAlive();
    inbox.run(INBOX_TASKS_PER_TURN);
    return goesOn;
  }

  /** With nothing referenced, unreferenced timers and sockets wait too, as if Node had exited. */
  private void rest() {
    meter.endCallback();
    if (runtime().liveness().deferIfIdle(() -> post(() -> {}))) {
      while (!isAlive() && programs.isEmpty() && !stopping) {
        poller.park();
        inbox.run(INBOX_TASKS_PER_TURN);
        meter.endCallback();
      }
      turningSince = now();
    }
  }

  private boolean isAlive() {
    return runtime().liveness().isAlive();
  }

  private void runPrograms() {
    for (Runnable program; (program = programs.poll()) != null; ) {
      meter.beginCallback(Stage.MAIN);
      invoke(program);
    }
  }

  private void runLeftovers() {
    runPrograms();
    while (!inbox.isEmpty()) {
      inbox.run(INBOX_TASKS_PER_TURN);
    }
  }

  void enter(Stage phase) {
    Tracer tracer = tracer();
    if (tracer != null) {
      tracer.entered(phase);
    }
  }

  /** Runs the callback of {@code task} in a phase, and drains after it. */
  void run(Stage phase, Object task, Runnable callback) {
    meter.beginCallback(phase);
    invoke(phase, task, callback);
    drain();
  }

  void traceDropped(Stage stage, Object task) {
    Tracer tracer = tracer();
    if (tracer != null) {
      tracer.dropped(stage, task);
    }
  }

  /** Queues the report of I/O that finished inside the call that started it. */
  void queuePending(Runnable callback) {
    queue(pending, callback);
  }

  /** Queues the report that a handle has closed. */
  void queueClose(Runnable callback) {
    queue(closing, callback);
  }

  private void queue(CallbackQueue phase, Runnable callback) {
    if (stopping) {
      execute(callback);
    } else {
      phase.add(callback);
    }
  }

  /** Tells whether another thread has left something that the loop must not sleep through. */
  boolean hasMail() {
    return !inbox.isEmpty() || !programs.isEmpty();
  }

  @Override
  public void execute(Runnable task) {
    traceQueued(Stage.POLL, Objects.requireNonNull(task));
    inbox.add(task, true);
    announce();
  }

  @Override
  public void post(Runnable task) {
    inbox.add(task, false);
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
  public long now() {
    return clock == null ? System.nanoTime() : clock.nanos();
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

  void stop() throws InterruptedException {
    post(() -> stopping = true);
    Duration patience = Duration.ofSeconds(Shutdown.PATIENCE_SECONDS);
    if (!thread.join(patience)) {
      thread.interrupt();
      thread.join(patience);
    }
  }
}
