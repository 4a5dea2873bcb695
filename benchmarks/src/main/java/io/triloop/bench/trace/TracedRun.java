package io.triloop.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.triloop.bench.input.UsageException;
import io.triloop.bench.program.Program;
import io.triloop.bench.trace.Trace.Kind;
import io.triloop.loop.LoopRuntime;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Tracer;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a program under the recorder, until it ends or reaches a limit. */
public final class TracedRun {
  private final Program program;
  private final Consumer<Trace> sink;
  private final CountDownLatch over = new CountDownLatch(1);
  private final Recording recording;
  private final List<LoopRecorder> recorders = new CopyOnWriteArrayList<>();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final OutputTap outTap;
  private final OutputTap errTap;
  private volatile @Nullable Throwable failure;
  private boolean delivered;

  /** {@code sink} gets the trace once, even if the program calls {@code System.exit}. */
  public TracedRun(Program program, int maxEvents, Consumer<Trace> sink) {
    this.program = program;
    this.sink = sink;
    recording = new Recording(program, maxEvents, over::countDown);
    outTap = new OutputTap(out, recording, Kind.OUT);
    errTap = new OutputTap(err, recording, Kind.ERR);
  }

  /** Runs the program, and returns what it threw. A run that is cut has its runtimes closed. */
  public @Nullable Throwable run(Duration timeLimit, String... arguments)
      throws InterruptedException {
    Thread onExit = new Thread(this::deliverOnExit);
    Runtime.getRuntime().addShutdownHook(onExit);
    System.setOut(new PrintStream(outTap, true, UTF_8));
    System.setErr(new PrintStream(errTap, true, UTF_8));
    Thread runner = Thread.ofPlatform().daemon().start(() -> runProgram(arguments));
    if (!over.await(NANOSECONDS.convert(timeLimit), NANOSECONDS)) {
      recording.cut(
          "The run was cut after " + timeLimit.toMillis() / 1e3 + " s, the --time-limit.");
    }
    Throwable thrown = failure;
    try {
      deliver();
    } finally {
      Runtime.getRuntime().removeShutdownHook(onExit);
      // Not waited for long, since the program may be stuck in a callback.
      recorders.forEach(recorder -> Thread.startVirtualThread(recorder.runtime()::close));
      runner.join(Duration.ofSeconds(1));
    }
    if (recorders.isEmpty() && thrown == null) {
      throw new UsageException(
          program.fileName()
              + " started no event loop, so there is nothing to trace;"
              + " make its runtime with AsyncRuntime.create()");
    }
    return thrown;
  }

  private void runProgram(String[] arguments) {
    try {
      LoopRuntime.traced(
          this::follow,
          () -> {
            program.run("loop", arguments);
            return program;
          });
    } catch (Exception e) {
      failure = e instanceof ExecutionException ? e.getCause() : e;
      recording.notice("The program failed: " + failure);
    } finally {
      over.countDown();
    }
  }

  private synchronized Tracer follow(AbstractRuntime runtime, int loops, int poolSize) {
    if (!recorders.isEmpty()) {
      recorders.getLast().replace();
      if (!recorders.getLast().runtime().isClosed()) {
        recording.notice("Several runtimes were open at once. The trace follows the newest.");
      }
    }
    if (loops > 1) {
      recording.notice("The runtime is a cluster of " + loops + ". The trace follows one loop.");
    }
    recorders.add(new LoopRecorder(recording, runtime));
    recording.add(Kind.RUNTIME, null, null, (long) poolSize, null);
    return recorders.getLast();
  }

  private void deliverOnExit() {
    recording.notice("The run ends where the JVM was told to exit.");
    deliver();
  }

  private synchronized void deliver() {
    if (delivered) {
      return;
    }
    delivered = true;
    System.setOut(out);
    System.setErr(err);
    outTap.close();
    errTap.close();
    Trace trace = recording.finish();
    if (!recorders.isEmpty()) {
      sink.accept(trace);
    }
  }
}
