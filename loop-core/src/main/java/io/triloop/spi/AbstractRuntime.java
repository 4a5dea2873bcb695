package io.triloop.spi;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncRuntime;
import io.triloop.Deferred;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.Task;
import io.triloop.Timers;
import io.triloop.crypto.Crypto;
import io.triloop.dns.Dns;
import io.triloop.fs.Fs;
import io.triloop.http.Http;
import io.triloop.net.Net;
import io.triloop.process.Processes;
import io.triloop.stream.Streams;
import io.triloop.zlib.Zlib;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The part of a runtime that computes. A subclass supplies everything that waits. */
public abstract class AbstractRuntime implements AsyncRuntime {
  private final Lifecycle lifecycle = new Lifecycle(this);
  private final Timers timers = new Timers(this);
  private final Streams streams = new Streams(this);
  private final Fs fs = new Fs(this);
  private final Net net = new Net(this);
  private final Http http = new Http(this);
  private final Dns dns = new Dns(this);
  private final Crypto crypto = new Crypto(this);
  private final Zlib zlib = new Zlib(this);
  private final Processes processes = new Processes(this);
  private final LockContext standIn = new LockContext(this);
  private final Set<SerialContext> contextsWithHandles = ConcurrentHashMap.newKeySet();
  private final ExecutorService blockingThreads;
  private final Shutdown shutdown;
  private volatile boolean closed;

  /** Takes the factory of the threads on which blocking-style code runs. */
  protected AbstractRuntime(ThreadFactory blockingThreadFactory) {
    blockingThreads = Executors.newThreadPerTaskExecutor(blockingThreadFactory);
    shutdown = new Shutdown(this, blockingThreads);
  }

  @Override
  public abstract SerialContext root();

  /** Returns the contexts that own a thread. Those that are locks are tracked here. */
  protected abstract List<? extends SerialContext> loopContexts();

  /** Returns this runtime's sockets. */
  public abstract Network network();

  /** Queues {@code job}, which never throws. Cancelling removes it if it has not started. */
  protected abstract Registration submit(Lane lane, Runnable job);

  /**
   * After at least {@code delayNanos}, runs {@code task} in {@code context} as {@link
   * SerialContext#post} would. It is called and cancelled in that context, and keeps nothing alive.
   * Tasks of one context with equal delays run in order.
   */
  protected abstract Registration schedule(SerialContext context, long delayNanos, Runnable task);

  /**
   * Ends the runtime's threads, and waits for them: see {@link Shutdown#stop}. By now every handle
   * has been aborted. It is called once, on a thread that is not the runtime's.
   */
  protected abstract void stopThreads() throws InterruptedException;

  /** Returns the caller's context if it is one of this runtime's, and otherwise null. */
  public final @Nullable SerialContext currentContext() {
    SerialContext current = SerialContext.current();
    return current != null && current.runtime() == this ? current : null;
  }

  /** Returns the context in which a callback registered now will run. */
  public final SerialContext callerContext() {
    SerialContext current = currentContext();
    return current != null ? current : root();
  }

  /** Starts a thread that may block, in no context. Closing the runtime waits for it. */
  public final void startThread(Runnable body) {
    try {
      blockingThreads.execute(body);
    } catch (RejectedExecutionException e) {
      // Promises go on settling after the close.
      Thread.startVirtualThread(body);
    }
  }

  /** Runs {@code job} off the context. {@code name} is what {@link #activeResources} shows. */
  public final <T extends @Nullable Object> Promise<T> work(
      Lane lane, String name, AbortSignal signal, Callable<T> job) {
    return work(lane, name, signal, job, late -> {});
  }

  /** As the other form, for a job that opens something, which an abort must then release. */
  public final <T extends @Nullable Object> Promise<T> work(
      Lane lane, String name, AbortSignal signal, Callable<T> job, Consumer<? super T> release) {
    Objects.requireNonNull(job);
    return Operation.<T>start(
        this,
        name,
        signal,
        operation -> {
          operation.onLateResult(release);
          operation.onAbort(submit(lane, () -> operation.complete(job)));
        });
  }

  @Override
  public final <T extends @Nullable Object> Promise<T> offload(
      Callable<T> work, AbortSignal signal) {
    return work(Lane.BLOCKING, "offload", signal, work);
  }

  @Override
  public final <T extends @Nullable Object> Promise<T> compute(
      Callable<T> work, AbortSignal signal) {
    return work(Lane.COMPUTE, "compute", signal, work);
  }

  @Override
  public final <T extends @Nullable Object> Promise<T> spawn(Callable<T> work) {
    return Operation.<T>start(
        this,
        "blocking task",
        AbortSignal.NEVER,
        operation -> startThread(new SpawnedTask<>(operation, work)));
  }

  @Override
  public final <T extends @Nullable Object> Promise<T> from(
      CompletionStage<T> stage, AbortSignal signal) {
    // Not left to the operation, which never starts if the abort reaches the context before it.
    Registration listening = signal.onAbort(reason -> cancelIfPossible(stage));
    stage.whenComplete((value, error) -> listening.cancel());
    return Operation.<T>start(
        this,
        "completion stage",
        signal,
        operation -> {
          operation.onAbort(() -> cancelIfPossible(stage));
          stage.whenComplete(
              (value, error) ->
                  operation.settle(value, signal.aborted() ? signal.reason() : unwrap(error)));
        });
  }

  private static @Nullable Throwable unwrap(@Nullable Throwable error) {
    return error instanceof CompletionException && error.getCause() != null
        ? error.getCause()
        : error;
  }

  private static void cancelIfPossible(CompletionStage<?> stage) {
    try {
      if (stage instanceof Future<?> future) {
        future.cancel(true);
      }
    } catch (UnsupportedOperationException e) {
      Errors.LOG.log(System.Logger.Level.DEBUG, "A minimal stage cannot be cancelled", e);
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public final <T extends @Nullable Object> CompletionStage<T> toStage(
      Fn<AbortSignal, Promise<T>> work) {
    AbortController controller = new AbortController();
    CompletableFuture<T> stage =
        callerContext()
            .call(() -> work.apply(controller.signal()))
            .toCompletionStage()
            .toCompletableFuture();
    stage.whenComplete(
        (value, error) -> {
          if (stage.isCancelled()) {
            controller.abort();
          }
        });
    return stage;
  }

  @Override
  public final <T extends @Nullable Object> Deferred<T> deferred() {
    return new Deferred<>(callerContext());
  }

  @Override
  public final Promise<List<String>> activeResources() {
    List<Promise<List<String>>> parts = new ArrayList<>();
    for (SerialContext context : contexts()) {
      parts.add(context.call(() -> Promise.resolve(context.describeReferences())));
    }
    return callerContext()
        .call(() -> Promise.all(parts).then(all -> all.stream().flatMap(List::stream).toList()));
  }

  /** Visits every open handle, each in its own context. */
  public final void forEachHandle(Consumer<Handle> visitor) {
    for (SerialContext context : contexts()) {
      context.execute(() -> context.handles().stream().filter(Handle::isOpen).forEach(visitor));
    }
  }

  final List<SerialContext> contexts() {
    List<SerialContext> all = new ArrayList<>(loopContexts());
    all.addAll(contextsWithHandles);
    return all;
  }

  final void track(LockContext context, boolean hasHandles) {
    if (hasHandles) {
      contextsWithHandles.add(context);
    } else {
      contextsWithHandles.remove(context);
    }
  }

  final LockContext standIn() {
    return standIn;
  }

  public final Lifecycle lifecycle() {
    return lifecycle;
  }

  public final Liveness liveness() {
    return lifecycle.liveness;
  }

  /** Tells whether the runtime has begun to close. From then on no timer fires. */
  public final boolean isClosed() {
    return closed;
  }

  final void markClosed() {
    closed = true;
    lifecycle.wakeRunner();
  }

  /** Tells whether the caller is a pool thread, which {@link #close} would wait for. */
  protected abstract boolean isWorkerThread();

  @Override
  public final void close() {
    markClosed();
    shutdown.start(currentContext() == null && !isWorkerThread());
  }

  @Override
  public final void run(Task main) {
    lifecycle.run(main);
  }

  @Override
  public final Registration onBeforeExit(Runnable hook) {
    return Lifecycle.add(lifecycle.beforeExitHooks, hook);
  }

  @Override
  public final Registration onExit(Runnable hook) {
    return Lifecycle.add(lifecycle.exitHooks, hook);
  }

  @Override
  public final Registration onUncaughtException(Consumer<Throwable> hook) {
    return Lifecycle.add(lifecycle.uncaughtHooks, hook);
  }

  @Override
  public final Registration onUnhandledRejection(Consumer<Throwable> hook) {
    return Lifecycle.add(lifecycle.rejectionHooks, hook);
  }

  @Override
  public final Timers timers() {
    return timers;
  }

  @Override
  public final Streams streams() {
    return streams;
  }

  @Override
  public final Fs fs() {
    return fs;
  }

  @Override
  public final Net net() {
    return net;
  }

  @Override
  public final Http http() {
    return http;
  }

  @Override
  public final Dns dns() {
    return dns;
  }

  @Override
  public final Crypto crypto() {
    return crypto;
  }

  @Override
  public final Zlib zlib() {
    return zlib;
  }

  @Override
  public final Processes processes() {
    return processes;
  }
}
