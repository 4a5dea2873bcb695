package io.triloop.spi;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A context that is a lock and a queue, for code that blocks.
 *
 * <p>Whoever holds the lock is in the context, and lets go of it around every blocking call. A
 * thread that has run one posted task goes on to the next, and ends with the queue. A new thread
 * starts only when a task waits and nobody holds the lock. So a chain of tasks that each block and
 * then post the next stays on one thread, and a task that blocks holds up none behind it.
 */
public final class LockContext extends SerialContext {
  private static final int TASKS_PER_TURN = 64;

  // Fair, or a busy drainer would barge past a thread whose blocking call has returned.
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean drainerIsComing = new AtomicBoolean();

  // Guarded by the lock.
  private int blockedUsers;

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

  /** Makes a blocking call with this context, which must be current, released. */
  public <T extends @Nullable Object, E extends Exception> T released(Blocking<T, E> call)
      throws E {
    exit();
    try {
      return call.call();
    } finally {
      enter();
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

  private void startDrainer() {
    if (!drainerIsComing.get() && drainerIsComing.compareAndSet(false, true)) {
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
      Runnable task;
      for (int count = 1; (task = inbox.poll()) != null; count++) {
        invoke(task);
        // A task's interrupt must not reach the next, whose socket it would close.
        Thread.interrupted();
        boolean turnIsOver = count % TASKS_PER_TURN == 0;
        if (turnIsOver || lock.hasQueuedThreads()) {
          letOthersIn(turnIsOver);
        }
      }
    } finally {
      exit();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void letOthersIn(boolean alsoOtherContexts) {
    // This thread is coming back, so those who leave meanwhile need start no other.
    boolean promised = drainerIsComing.compareAndSet(false, true);
    lock.unlock();
    if (alsoOtherContexts) {
      Thread.yield(); // Nothing preempts a virtual thread.
    }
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
