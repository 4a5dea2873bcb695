package io.triloop.spi;

import io.triloop.AsyncException;
import io.triloop.Context;
import io.triloop.Deferred;
import io.triloop.Immediate;
import io.triloop.Promise;
import io.triloop.Timeout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What every context has: tick and microtask queues, and the handles that are open in it. A
 * subclass supplies the exclusion, by owning a thread or a lock.
 *
 * <p>Only {@link #execute}, {@link #dispatch}, {@link #call}, {@link #post}, {@link #timer} and
 * {@link #immediate} are safe from other threads. A runtime hands each outside event to {@link
 * #run}, or calls {@link #drain} after it.
 */
public abstract class SerialContext implements Context {
  private static final ThreadLocal<@Nullable SerialContext> CURRENT = new ThreadLocal<>();

  private final AbstractRuntime runtime;
  private final TaskQueue<Runnable> ticks = new TaskQueue<>();
  private final TaskQueue<Runnable> microtasks = new TaskQueue<>();
  private final @Nullable Tracer tracer;
  private @Nullable Rejections rejections;
  private int referenced;
  private boolean keepsRuntimeAlive;
  @Nullable Handle newestHandle;

  protected SerialContext(AbstractRuntime runtime) {
    this(runtime, null);
  }

  protected SerialContext(AbstractRuntime runtime, @Nullable Tracer tracer) {
    this.runtime = runtime;
    this.tracer = tracer;
  }

  /** Returns the context of the running callback, or null outside any runtime. */
  public static @Nullable SerialContext current() {
    return Thread.currentThread() instanceof ContextThread thread ? thread.context : CURRENT.get();
  }

  /** Returns the current context, or explains that {@code what} needs one. */
  public static SerialContext require(String what) {
    SerialContext context = current();
    if (context == null) {
      throw new IllegalStateException(
          what
              + " needs a runtime, and this thread is outside any: call it inside runtime.run(...),"
              + " or start from one of the runtime's own promises");
    }
    return context;
  }

  /** Makes {@code context} the calling thread's current one, or clears it. */
  protected static void bind(@Nullable SerialContext context) {
    CURRENT.set(context);
  }

  /** Work that blocks its thread. */
  public interface Blocking<T extends @Nullable Object, E extends Exception> {
    T call() throws E;
  }

  /**
   * Makes a blocking call on the user's behalf. A context that is a lock is released meanwhile; one
   * that is a thread is stalled.
   */
  public static <T extends @Nullable Object, E extends Exception> T blocking(Blocking<T, E> call)
      throws E {
    return current() instanceof LockContext context
        ? context.beneathUser(() -> context.released(call))
        : call.call();
  }

  /** Parks as {@link #blocking} until {@code done}, or until {@code nanos} have passed. */
  public static boolean parkUntil(BooleanSupplier done, long nanos) {
    return blocking(
        () -> {
          long start = nanos == Long.MAX_VALUE ? 0 : System.nanoTime();
          for (long left = nanos; !done.getAsBoolean(); ) {
            if (Thread.currentThread().isInterrupted()) {
              throw new AsyncException("ABORT_ERR", "the waiting thread was interrupted");
            }
            if (left <= 0) {
              return false;
            }
            if (nanos == Long.MAX_VALUE) {
              LockSupport.park();
            } else {
              LockSupport.parkNanos(left);
              left = nanos - (System.nanoTime() - start);
            }
          }
          return true;
        });
  }

  /**
   * Runs {@code task} here, later, as it is: it keeps nothing alive, and nothing drains after it.
   * This must work even once the runtime has closed: see {@link #postAfterClose}.
   */
  public abstract void post(Runnable task);

  /** Posts a step of {@code run} itself: {@code main}, or the exit hooks. */
  protected void postTopLevel(Runnable step) {
    post(step);
  }

  /** Posts the callback of {@code setImmediate}, which must let waiting I/O go first. */
  protected void postImmediate(Runnable task) {
    post(task);
  }

  /** Serves {@link #post} once this context's thread has ended, so that promises still settle. */
  protected final void postAfterClose(Runnable task) {
    LockContext standIn = runtime.standIn();
    standIn.post(
        () -> {
          bind(this);
          try {
            task.run();
          } finally {
            bind(standIn);
          }
        });
  }

  /** Starts a timer whose callback runs here. */
  public Timeout timer(Runnable callback, long delayNanos, boolean repeat) {
    return new ContextTimer(this, callback, delayNanos, repeat).refresh();
  }

  /** Queues an immediate whose callback runs here. */
  public Immediate immediate(Runnable callback) {
    return new ContextImmediate(this, callback).queue();
  }

  /** Returns the time that this context's timers go by, in nanoseconds from any origin. */
  public long now() {
    return System.nanoTime();
  }

  /** Throws unless a thread in this context may wait for another. */
  public void checkMayWait() {
    throw new IllegalStateException(
        "waiting on "
            + Thread.currentThread().getName()
            + " would stall every connection of this event loop, perhaps for ever: continue with"
            + " then(...), or move this code into runtime.spawn(...) or a blocking handler");
  }

  @Override
  public final AbstractRuntime runtime() {
    return runtime;
  }

  @Override
  public final boolean isCurrent() {
    return current() == this;
  }

  @Override
  public void execute(Runnable task) {
    Objects.requireNonNull(task);
    Liveness liveness = runtime.liveness();
    liveness.retain();
    post(
        () -> {
          run(task);
          liveness.release();
        });
  }

  /** Runs {@code task} now if this context is current, and otherwise queues it. */
  public final void dispatch(Runnable task) {
    if (isCurrent()) {
      invoke(task);
    } else {
      execute(task);
    }
  }

  @Override
  public final <T extends @Nullable Object> Promise<T> call(Callable<Promise<T>> work) {
    if (isCurrent()) {
      return Promise.attempt(work);
    }
    Deferred<T> result = runtime.deferred();
    execute(() -> Promise.attempt(work).whenSettled(result::settle));
    return result.promise();
  }

  public final void nextTick(Runnable task) {
    ticks.add(task);
    traceQueued(Stage.TICKS, task);
  }

  public final void queueMicrotask(Runnable task) {
    microtasks.add(task);
    traceQueued(Stage.MICROTASKS, task);
  }

  /** Returns what records this context's work, if anything does. */
  public final @Nullable Tracer tracer() {
    return tracer;
  }

  public final void traceQueued(Stage stage, Object task) {
    if (tracer != null) {
      tracer.queued(stage, task);
    }
  }

  /** Runs one callback, and then everything that it queued to follow it. */
  public final void run(Runnable callback) {
    invoke(callback);
    drain();
  }

  /** Runs ticks, then microtasks, until both are empty, and then reports unhandled rejections. */
  public final void drain() {
    do {
      for (Runnable tick; (tick = ticks.poll()) != null; ) {
        // Nothing follows a fatal error, and an endless chain cannot hold up the close.
        if (!runtime.isClosed()) {
          invoke(Stage.TICKS, tick, tick);
        }
      }
      for (Runnable microtask; (microtask = microtasks.poll()) != null; ) {
        invoke(Stage.MICROTASKS, microtask, microtask);
      }
    } while (!ticks.isEmpty() || (rejections != null && reportRejections()));
    publishLiveness();
  }

  /** Runs {@code callback}, and reports what it throws. Nothing drains after it. */
  public final void invoke(Runnable callback) {
    try {
      callback.run();
    } catch (Throwable e) {
      runtime.lifecycle().uncaught(e);
    }
  }

  /** As {@link #invoke(Runnable)}, for the callback of a task that a trace should show. */
  public final void invoke(Stage stage, Object task, Runnable callback) {
    if (tracer == null) {
      invoke(callback);
    } else {
      tracer.started(stage, task);
      invoke(callback);
      tracer.ended();
    }
  }

  /** Tells whether a tick or a microtask is waiting for the next drain. */
  public final boolean hasQueuedWork() {
    return !ticks.isEmpty() || !microtasks.isEmpty();
  }

  /** Counts work that keeps the runtime alive. The count takes effect at the end of the drain. */
  public final void addReferences(int change) {
    referenced += change;
  }

  /** Tells whether work in this context keeps the runtime alive. */
  protected final boolean hasReferences() {
    return referenced > 0;
  }

  // A context holds one share of the runtime's atomic count for all its work, so that starting and
  // finishing work is plain arithmetic, and a callback that swaps one for another never shows zero.
  final void publishLiveness() {
    if (hasReferences() != keepsRuntimeAlive) {
      keepsRuntimeAlive = !keepsRuntimeAlive;
      if (keepsRuntimeAlive) {
        runtime.liveness().retain();
      } else {
        runtime.liveness().release();
      }
    }
  }

  /** Reports {@code error} after the drain, unless it is {@code handled} by then. */
  public final void watchRejection(Throwable error, BooleanSupplier handled, boolean madeOutside) {
    if (madeOutside) {
      Rejections.reportLate(this, error, handled);
      return;
    }
    if (rejections == null) {
      rejections = new Rejections();
    }
    rejections.add(error, handled);
  }

  /** Tells whether blocked code may yet wake and handle a rejection. */
  boolean hasBlockedCode() {
    return false;
  }

  private boolean reportRejections() {
    Rejections due = rejections;
    if (due == null || hasBlockedCode()) {
      return false;
    }
    rejections = null;
    due.report(runtime.lifecycle());
    return true;
  }

  /** Called as the first handle opens and as the last one finishes. */
  void handlesChanged(boolean any) {}

  /** Returns the open handles, oldest first. */
  final List<Handle> handles() {
    List<Handle> open = new ArrayList<>();
    for (Handle handle = newestHandle; handle != null; handle = handle.older) {
      open.add(handle);
    }
    return open.reversed();
  }

  /** Names the work that keeps the runtime alive. */
  protected List<String> describeReferences() {
    return handles().stream().filter(Handle::isReferenced).map(Handle::describe).toList();
  }

  /** Ends all that is pending here, because the runtime is closing. */
  protected void abortAll(Throwable reason) {
    for (Handle handle : handles()) {
      if (handle.isOpen()) {
        invoke(() -> handle.abort(reason));
      }
    }
  }
}
