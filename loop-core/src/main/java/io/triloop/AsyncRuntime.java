package io.triloop;

import io.triloop.crypto.Crypto;
import io.triloop.dns.Dns;
import io.triloop.fs.Fs;
import io.triloop.http.Http;
import io.triloop.net.Net;
import io.triloop.process.Processes;
import io.triloop.spi.RuntimeProvider;
import io.triloop.stream.Streams;
import io.triloop.zlib.Zlib;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Files, network and timers on one model of concurrency. A runtime works from when it is made until
 * it is closed, may be called from any thread, and shares nothing with other runtimes.
 */
public interface AsyncRuntime extends AutoCloseable {
  /** The system property that {@link #create()} reads. */
  String DEFAULT_PROPERTY = "triloop.runtime";

  /** Makes the runtime that the {@value #DEFAULT_PROPERTY} property names, or else a loop. */
  static AsyncRuntime create() {
    return create(RuntimeOptions.DEFAULTS);
  }

  /** As {@link #create()}, with options. */
  static AsyncRuntime create(RuntimeOptions options) {
    return create(System.getProperty(DEFAULT_PROPERTY, "loop"), options);
  }

  /**
   * Makes a {@code "loop"}, {@code "reactor"} or {@code "vthread"} runtime.
   *
   * @throws IllegalArgumentException if no runtime of that name is on the class path
   */
  static AsyncRuntime create(String name) {
    return create(name, RuntimeOptions.DEFAULTS);
  }

  /** As {@link #create(String)}, with options. */
  static AsyncRuntime create(String name, RuntimeOptions options) {
    return RuntimeProvider.named(name).create(options);
  }

  /** Returns the names of the runtimes on the class path. */
  static List<String> names() {
    return RuntimeProvider.all().stream().map(RuntimeProvider::name).toList();
  }

  /** Returns the name that {@link #create(String)} knows this by. */
  String name();

  /** Returns the sizes and kinds of thread in effect, for logs and reports. */
  Map<String, String> settings();

  Timers timers();

  Streams streams();

  Fs fs();

  Net net();

  Http http();

  Dns dns();

  Crypto crypto();

  Zlib zlib();

  Processes processes();

  /** Returns the context of {@code main}, and of callbacks that are registered from outside. */
  Context root();

  /** Makes a pending promise, from any thread. */
  <T extends @Nullable Object> Deferred<T> deferred();

  /** Runs work that blocks, such as a JDBC call, where it stalls no callback. */
  default <T extends @Nullable Object> Promise<T> offload(Callable<T> work) {
    return offload(work, AbortSignal.NEVER);
  }

  /** As {@link #offload(Callable)}. An abort removes queued work; running work is left to end. */
  <T extends @Nullable Object> Promise<T> offload(Callable<T> work, AbortSignal signal);

  /** Runs work that keeps a CPU busy, on platform threads. */
  default <T extends @Nullable Object> Promise<T> compute(Callable<T> work) {
    return compute(work, AbortSignal.NEVER);
  }

  /** As {@link #compute(Callable)}. An abort removes queued work; running work is left to end. */
  <T extends @Nullable Object> Promise<T> compute(Callable<T> work, AbortSignal signal);

  /**
   * Runs {@code work} in blocking style: on a thread and in a context of its own, where it may call
   * {@link Promise#await} and the {@code Sync} forms.
   */
  <T extends @Nullable Object> Promise<T> spawn(Callable<T> work);

  /** Returns a promise of {@code stage}'s outcome, which keeps the runtime alive until then. */
  default <T extends @Nullable Object> Promise<T> from(CompletionStage<T> stage) {
    return from(stage, AbortSignal.NEVER);
  }

  /** As {@link #from(CompletionStage)}. An abort cancels the stage. */
  <T extends @Nullable Object> Promise<T> from(CompletionStage<T> stage, AbortSignal signal);

  /**
   * Starts {@code work} and returns a stage of its outcome. Cancelling the stage aborts the signal
   * that {@code work} was given.
   */
  <T extends @Nullable Object> CompletionStage<T> toStage(Fn<AbortSignal, Promise<T>> work);

  /**
   * Runs {@code main} in the root context, and blocks until no referenced work is left.
   *
   * <p>An uncaught exception or unhandled rejection that no hook takes closes the runtime, and is
   * thrown from here, as {@link Promise#await} would. When no {@code run} is active it is logged.
   */
  void run(Task main);

  /** Adds a hook for when {@link #run} runs out of work. Work that it starts revives the run. */
  Registration onBeforeExit(Runnable hook);

  /** Adds a hook that is the last callback of {@link #run}, even of one that failed. */
  Registration onExit(Runnable hook);

  /** Takes exceptions that callbacks throw, so that they no longer end {@link #run}. */
  Registration onUncaughtException(Consumer<Throwable> hook);

  /** Takes rejections that nobody handles, which are otherwise uncaught exceptions. */
  Registration onUnhandledRejection(Consumer<Throwable> hook);

  /** Lists what keeps the runtime alive, such as {@code "TCP server 127.0.0.1:8080"}. */
  Promise<List<String>> activeResources();

  /**
   * Rejects pending operations with {@code ERR_RUNTIME_CLOSED}, drops timers, closes every socket
   * and file, and waits for the runtime's threads to end. Work that is still running after five
   * seconds is interrupted. Called from one of the runtime's own threads, it does not wait.
   */
  @Override
  void close();
}
