package io.triloop.spi;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A context that is a lock and a queue, for code that blocks.
 *
 * <p>Whoever holds the lock is in the context, and lets go of it around every blocking call. A
 * thread that has run one posted task goes on to the next, and ends with the queue. A new thread
 * starts only when a task waits and nobody holds the lock. So a chain of tasks that each block and
 * then post the next stays on one thread, and a task that blocks holds up none behind it.
 *
 * <p>Nothing preempts a virtual thread, so a context that keeps busy gives way by itself: after a
 * time in tasks that never block, or a number of blocking calls that never had to wait.
 */
public final class LockContext extends SerialContext {
  private static final long TURN_NANOS = 500_000;
  private static final int CALLS_PER_TURN = 64;

  /** A task this long is CPU work, such as a slice, and ends the turn. */
  private static final long LONG_TASK_NANOS = TURN_NANOS / 3;

  /** Long enough for the carrier to sleep, without which the poller may get no core to run on. */
  private static final long REST_NANOS = 20_000;

  /** Only a turn's later calls are timed, which keeps the clock out of most. */
  private static final int UNTIMED_CALLS = 32;

  /** A call that took this long has waited, and others have had the carrier meanwhile. */
  private static final long WAITED_NANOS = 100_000;

  private static final long UNTIMED = 0;

  // Fair, or a busy drainer would barge past a thread whose blocking call has returned.
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean drainerIsComing = new AtomicBoolean();

  // Guarded by the lock.
  private int blockedUsers;
  private int callsThisTurn;
  private Runnable attendant = () -> {};

  public LockContext(AbstractRuntime runtime) {
    super(runtime);
  }

  /** Takes this context, on a thread that is in none. */
  @SuppressWarnings("LockNotBeforeTry") // Paired with exit().
  public void enter() {
    lock.lock();
    bind(this);
  }

  /** Lets go of this context. Ticks and microtasks that are left get a thread of their own. */
  public void exit() {
    attendant.run();
    // Not run here: one that blocked would trap this thread's own caller beneath it.
    if (hasQueuedWork()) {
      execute(() -> {});
    }
    publishLiveness();
    bind(null);
    lock.unlock();
    // Read after unlocking, so that either this sees the task or post() sees the lock free.
    if (!inbox.isEmpty()) {
      startDrainer();
    }
  }

  /**
   * Has {@code check} run in this context after every task and before every release, which is to
   * say whenever something may have changed. It must neither block nor call user code.
   */
  public void attendWith(Runnable check) {
    attendant = check;
  }

  /** Makes a blocking call with this context, which must be current, released. */
  public <T extends @Nullable Object, E extends Exception> T released(Blocking<T, E> call)
      throws E {
    long started = beginCall();
    try {
      return call.call();
    } finally {
      endCall(started);
    }
  }

  /** The first half of {@link #released}, for calls whose parked stack must stay small. */
  public long beginCall() {
    int calls = ++callsThisTurn;
    if (calls == CALLS_PER_TURN) {
      callsThisTurn = 0;
    }
    exit();
    if (calls == CALLS_PER_TURN) {
      giveWay();
    }
    return calls > UNTIMED_CALLS ? System.nanoTime() : UNTIMED;
  }

  /** The second half of {@link #released}, which takes what {@link #beginCall} returned. */
  public void endCall(long started) {
    enter();
    if (started != UNTIMED && System.nanoTime() - started > WAITED_NANOS) {
      callsThisTurn = 0;
    }
  }

  /** Counts a call that keeps this context. Returns false if it is time for one that does not. */
  public boolean tryCallInPlace() {
    if (callsThisTurn == CALLS_PER_TURN - 1) {
      return false;
    }
    callsThisTurn++;
    return true;
  }

  /**
   * Lets other virtual threads have this one's carrier. {@code Thread.yield()} is not enough: a
   * carrier keeps to one queue for as long as it has work, and yielding refills that queue, so
   * threads woken by a timer or the poller would never run.
   */
  public static void giveWay() {
    if (Thread.currentThread().isVirtual()) {
      LockSupport.parkNanos(1);
    }
  }

  /**
   * Makes a call that will release this context, on behalf of user code: which counts as live work
   * meanwhile, and may yet handle the rejections that it finds on waking.
   */
  public <T extends @Nullable Object, E extends Exception> T beneathUser(Blocking<T, E> call)
      throws E {
    blockedUsers++;
    addReferences(1);
    try {
      return call.call();
    } finally {
      addReferences(-1);
      blockedUsers--;
    }
  }

  /** Makes {@code call} in this context, on the calling thread, from any context that may wait. */
  public <T extends @Nullable Object, E extends Exception> T within(Blocking<T, E> call) throws E {
    SerialContext current = current();
    if (current == this) {
      return call.call();
    }
    if (current != null) {
      current.checkMayWait();
    }
    return blocking(
        () -> {
          enter();
          try {
            return call.call();
          } finally {
            exit();
          }
        });
  }

  @Override
  public void post(Runnable task) {
    inbox.add(task);
    if (!lock.isLocked()) {
      startDrainer();
    }
  }

  /** As {@link #post}, from a thread with nothing else to do, which saves starting another. */
  void postAndServe(Runnable task) {
    inbox.add(task);
    if (!lock.isLocked() && claimDraining()) {
      drainInbox();
    }
  }

  private boolean claimDraining() {
    return !drainerIsComing.get() && drainerIsComing.compareAndSet(false, true);
  }

  private void startDrainer() {
    if (claimDraining()) {
      try {
        runtime().startThread(this::drainInbox);
      } catch (OutOfMemoryError noThread) {
        drainerIsComing.set(false);
        throw noThread;
      }
    }
  }

  private void drainInbox() {
    enter();
    try {
      drainerIsComing.set(false);
      long turnStarted = System.nanoTime();
      long taskStarted = turnStarted;
      for (Runnable task; (task = inbox.poll()) != null; ) {
        int callsBefore = callsThisTurn;
        invoke(task);
        attendant.run();
        // A task's interrupt must not reach the next, whose socket it would close.
        Thread.interrupted();
        if (inbox.isEmpty()) {
          break;
        }
        long now = System.nanoTime();
        if (callsThisTurn != callsBefore) {
          turnStarted = now;
          taskStarted = now;
        }
        boolean wasLong = now - taskStarted > LONG_TASK_NANOS;
        taskStarted = now;
        if (wasLong || now - turnStarted > TURN_NANOS) {
          letOthersIn(wasLong ? LockContext::rest : LockContext::giveWay);
          turnStarted = System.nanoTime();
          taskStarted = turnStarted;
        } else if (lock.hasQueuedThreads()) {
          letOthersIn(() -> {});
          taskStarted = System.nanoTime();
        }
      }
    } finally {
      exit();
    }
  }

  private static void rest() {
    if (Thread.currentThread().isVirtual()) {
      LockSupport.parkNanos(REST_NANOS);
    }
  }

  private void letOthersIn(Runnable meanwhile) {
    // This thread is coming back, so those who leave meanwhile need start no other.
    boolean promised = drainerIsComing.compareAndSet(false, true);
    lock.unlock();
    meanwhile.run();
    enter();
    if (promised) {
      drainerIsComing.set(false);
    }
  }

  @Override
  public void checkMayWait() {}

  @Override
  boolean hasBlockedCode() {
    return blockedUsers > 0;
  }

  @Override
  void handlesChanged(boolean any) {
    runtime().track(this, any);
  }
}
