package io.triloop.process;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.spi.Handle;
import io.triloop.spi.SerialContext;
import io.triloop.stream.ReadStream;
import io.triloop.stream.WriteStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running child, as a handle of the context that started it. */
final class Child extends Handle implements ChildProcess {
  private final Process process;
  private final String name;
  private final WriteStream<Bytes> stdin;
  private final ReadStream<Bytes> stdout;
  private final ReadStream<Bytes> stderr;
  private final Deferred<Integer> exit;
  private Registration signalListener = Registration.NONE;
  private @Nullable Throwable abortReason;

  Child(SerialContext context, Process process, String program, PipeThreads threads) {
    super(context);
    this.process = process;
    name = "child process " + process.pid() + " '" + program + "'";
    stdin = new PipeSink(context, "stdin of " + name, process.getOutputStream(), threads);
    stdout = new PipeSource(context, "stdout of " + name, process.getInputStream(), threads);
    stderr = new PipeSource(context, "stderr of " + name, process.getErrorStream(), threads);
    exit = new Deferred<>(context);
  }

  Child watch(AbortSignal signal) {
    // Whoever aborts a child need not also ask how it ended.
    exit.promise().whenSettled((code, error) -> {});
    context.runtime().startThread(this::awaitExit);
    if (open()) {
      signalListener = signal.onAbort(this::abort);
    }
    return this;
  }

  private void awaitExit() {
    try {
      int code = process.waitFor();
      context.execute(() -> onExit(code));
    } catch (InterruptedException closeLostPatience) {
      context.execute(() -> onExit(-1));
    }
  }

  private void onExit(int code) {
    finish();
    signalListener.cancel();
    exit.settle(code, abortReason);
  }

  @Override
  protected void abort(Throwable reason) {
    if (abortReason == null) {
      abortReason = reason;
      context.runtime().startThread(() -> killFamily(process));
      List.of(stdin, stdout, stderr).forEach(stream -> stream.destroy(reason));
    }
  }

  /** Blocks, since finding descendants means reading the whole process table. */
  static void killFamily(Process process) {
    // Listed first: once their parent is dead they are no longer its descendants.
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public WriteStream<Bytes> stdin() {
    return stdin;
  }

  @Override
  public ReadStream<Bytes> stdout() {
    return stdout;
  }

  @Override
  public ReadStream<Bytes> stderr() {
    return stderr;
  }

  @Override
  public Promise<Integer> exited() {
    return exit.promise();
  }

  // Through the handle, because Process.destroy() also closes the pipes, losing the last words.
  @Override
  public boolean kill() {
    return process.isAlive() && process.toHandle().destroy();
  }

  @Override
  public boolean killForcibly() {
    return process.isAlive() && process.toHandle().destroyForcibly();
  }

  @Override
  public ChildProcess ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public ChildProcess unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected String describe() {
    return name;
  }
}
