package io.triloop.spi;

import io.triloop.Registration;
import io.triloop.Task;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What Node's {@code process} does: runs a program to its end, and decides what errors mean. */
public final class Lifecycle {
  private final AbstractRuntime runtime;
  final Liveness liveness = new Liveness(this::wakeRunner);
  final List<Runnable> beforeExitHooks = new CopyOnWriteArrayList<>();
  final List<Runnable> exitHooks = new CopyOnWriteArrayList<>();
  final List<Consumer<Throwable>> uncaughtHooks = new CopyOnWriteArrayList<>();
  final List<Consumer<Throwable>> rejectionHooks = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable Thread> runner = new AtomicReference<>();
  private final AtomicReference<@Nullable Throwable> fatal = new AtomicReference<>();
  private volatile boolean hasRun;
  private volatile boolean running;

  Lifecycle(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  static <H> Registration add(List<H> hooks, H hook) {
    hooks.add(hook);
    return () -> hooks.remove(hook);
  }

  void run(Task main) {
    if (runtime.isClosed()) {
      throw Errors.runtimeClosed();
    }
    if (runtime.currentContext() != null || !runner.compareAndSet(null, Thread.currentThread())) {
      throw new IllegalStateException("run(...) cannot be nested in this runtime, or overlap");
    }
    try {
      runToEnd(main);
    } finally {
      running = false;
      runner.set(null);
    }
    Throwable error = fatal.get();
    if (error != null) {
      runtime.close();
      throw Errors.unchecked(error);
    }
  }

  private void runToEnd(Task main) {
    // Not waited for: main may block in code that only the close after a fatal error will wake.
    CompletableFuture<Boolean> mainEnded = step(Stage.MAIN, main);
    do {
      SerialContext.parkUntil(
          () -> runtime.isClosed() || (mainEnded.isDone() && !liveness.isAlive()), Long.MAX_VALUE);
    } while (!runtime.isClosed() && runHooks(Stage.BEFORE_EXIT, beforeExitHooks));
    runHooks(Stage.EXIT, exitHooks);
  }

  private boolean runHooks(Stage stage, List<Runnable> hooks) {
    return !hooks.isEmpty() && step(stage, () -> hooks.forEach(runtime.root()::invoke)).join();
  }

  /** Runs {@code task} as a program of its own, and tells whether it left work behind. */
  private CompletableFuture<Boolean> step(Stage stage, Task task) {
    CompletableFuture<Boolean> leftWork = new CompletableFuture<>();
    SerialContext root = runtime.root();
    root.postTopLevel(
        () -> {
          if (hasRun) {
            liveness.retain();
          }
          hasRun = true;
          running = runner.get() != null;
          root.invoke(stage, task, () -> runReporting(task));
          root.drain();
          leftWork.complete(liveness.shares() > 1);
          liveness.release();
        });
    return leftWork;
  }

  private void runReporting(Task task) {
    try {
      task.run();
    } catch (Throwable e) {
      uncaught(e);
    }
  }

  /** Tells whether {@code run} has begun its {@code main}, and has not returned. */
  public boolean isRunning() {
    return running;
  }

  void wakeRunner() {
    LockSupport.unpark(runner.get());
  }

  /** Reports an exception that escaped a callback. */
  public void uncaught(Throwable error) {
    if (!offer(uncaughtHooks, error)) {
      fail("Uncaught exception", error);
    }
  }

  void unhandled(Throwable error, boolean mayEndRun) {
    // Closing rejects everything that is pending, wanted or not.
    if (runtime.isClosed() && (mayEndRun || Errors.isRuntimeClosed(error))) {
      return;
    }
    if (offer(rejectionHooks, error) || offer(uncaughtHooks, error)) {
      return;
    }
    if (mayEndRun) {
      fail("Unhandled rejection", error);
    } else {
      Errors.LOG.log(Level.ERROR, "Unhandled rejection", error);
    }
  }

  private boolean offer(List<Consumer<Throwable>> hooks, Throwable error) {
    boolean taken = false;
    for (Consumer<Throwable> hook : hooks) {
      taken = true;
      try {
        hook.accept(error);
      } catch (Throwable e) {
        fail("An error hook threw", e);
      }
    }
    return taken;
  }

  private void fail(String what, Throwable error) {
    if (runtime.isClosed() && Errors.isRuntimeClosed(error)) {
      return;
    }
    if (runner.get() != null && fatal.compareAndSet(null, error)) {
      runtime.markClosed();
    } else {
      Errors.LOG.log(Level.ERROR, what, error);
    }
  }
}
