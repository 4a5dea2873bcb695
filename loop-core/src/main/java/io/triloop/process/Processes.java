package io.triloop.process;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.stream.ReadStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Child processes. A command is a program and its arguments: no shell reads it, so text stays text.
 * A {@link ProcessBuilder} adds a directory, an environment and redirections.
 */
public final class Processes {
  /** The most that {@code run} keeps of each output, unless it is told otherwise. */
  public static final int DEFAULT_MAX_OUTPUT_BYTES = 64 << 20;

  private final AbstractRuntime runtime;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable PipeThreads threads;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Processes(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Starts a program. Rejects with {@code ENOENT} or {@code EACCES} if it cannot be run. */
  public Promise<ChildProcess> spawn(String... command) {
    return spawn(new ProcessBuilder(command));
  }

  /** As {@link #spawn(String...)}. Later changes to {@code builder} have no effect. */
  public Promise<ChildProcess> spawn(ProcessBuilder builder) {
    return spawn(builder, AbortSignal.NEVER);
  }

  /** As {@link #spawn(ProcessBuilder)}. An abort kills the child and its descendants. */
  public Promise<ChildProcess> spawn(ProcessBuilder builder, AbortSignal signal) {
    ProcessBuilder fixed = copy(builder);
    String program = fixed.command().getFirst();
    PipeThreads pipes = pipeThreads();
    return runtime
        .work(Lane.BLOCKING, "spawn", signal, () -> start(fixed), Child::killFamily)
        .then(process -> new Child(runtime.callerContext(), process, program, pipes).watch(signal));
  }

  /** Runs a program with no input, and fulfils with its output and exit code, whatever that is. */
  public Promise<ProcessResult> run(String... command) {
    return run(new ProcessBuilder(command), DEFAULT_MAX_OUTPUT_BYTES, AbortSignal.NEVER);
  }

  /**
   * As {@link #run(String...)}. An output longer than {@code maxOutputBytes} kills the child, as an
   * abort does, and rejects with {@code ERR_BUFFER_TOO_LARGE}.
   */
  public Promise<ProcessResult> run(
      ProcessBuilder builder, int maxOutputBytes, AbortSignal signal) {
    AbortController failed = new AbortController();
    AbortSignal stop = AbortSignal.any(signal, failed.signal());
    return spawn(builder, stop)
        .thenCompose(
            child -> {
              child.stdin().end().whenSettled((unused, error) -> {});
              Promise<Bytes> out = collect(child.stdout(), maxOutputBytes, stop, failed);
              Promise<Bytes> err = collect(child.stderr(), maxOutputBytes, stop, failed);
              return child
                  .exited()
                  .thenCompose(
                      code ->
                          Promise.<Bytes>all(List.of(out, err))
                              .then(both -> new ProcessResult(code, both.get(0), both.get(1))));
            });
  }

  private Promise<Bytes> collect(
      ReadStream<Bytes> output, int limit, AbortSignal stop, AbortController failed) {
    Promise<Bytes> all = Promise.attempt(() -> runtime.streams().collect(output, limit, stop));
    all.whenSettled(
        (bytes, error) -> {
          if (error != null) {
            failed.abort(error);
          }
        });
    return all;
  }

  /** As {@link #run(String...)}, blocking this thread. On a loop, that stalls the loop. */
  public ProcessResult runSync(String... command) {
    // In a context of its own, which goes on while the caller's is stalled.
    CompletableFuture<ProcessResult> result = new CompletableFuture<>();
    new LockContext(runtime)
        .execute(
            () ->
                Promise.attempt(() -> run(command))
                    .whenSettled(
                        (value, error) -> {
                          if (error == null) {
                            result.complete(value);
                          } else {
                            result.completeExceptionally(error);
                          }
                        }));
    try {
      return SerialContext.blocking(result::join);
    } catch (CompletionException e) {
      throw Errors.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      File directory = builder.directory();
      String where = directory == null ? "" : "' in '" + directory;
      // The cause has the system's words alone, without the program's name.
      IOException cause = e.getCause() instanceof IOException inner ? inner : e;
      throw Errors.translate(cause, "spawn", builder.command().getFirst() + where);
    }
  }

  private static ProcessBuilder copy(ProcessBuilder builder) {
    if (builder.command().isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    ProcessBuilder copy =
        new ProcessBuilder(List.copyOf(builder.command()))
            .directory(builder.directory())
            .redirectInput(builder.redirectInput())
            .redirectOutput(builder.redirectOutput())
            .redirectError(builder.redirectError())
            .redirectErrorStream(builder.redirectErrorStream());
    // Only what differs is set, so inherited values that are not valid text keep their bytes.
    copy.environment().keySet().retainAll(builder.environment().keySet());
    builder
        .environment()
        .forEach(
            (name, value) -> {
              if (!value.equals(copy.environment().get(name))) {
                copy.environment().put(name, value);
              }
            });
    return copy;
  }

  private PipeThreads pipeThreads() {
    lock.lock();
    try {
      if (threads == null) {
        threads = new PipeThreads(runtime).register();
      }
      return threads;
    } finally {
      lock.unlock();
    }
  }
}
