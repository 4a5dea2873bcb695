package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.EventLoop;
import io.triloop.Context;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A task that schedules the next for the following turn, so this is the cost of a whole turn. */
public class ImmediateChain extends SchedulerSuite {
  private static final int LENGTH = 50_000;

  @Param({"loop", "reactor", "vthread", "netty"})
  public String runtime;

  private Executor home;
  private Executor nextTurn;

  @Setup
  @SuppressWarnings("FutureReturnValueIgnored")
  public void setUp() {
    home = serialExecutor(runtime);
    nextTurn =
        switch (home) {
          // A task given to execute would run in the same turn.
          case EventLoop netty -> task -> netty.schedule(task, 0, NANOSECONDS);
          case Context context -> context.runtime().timers()::setImmediate;
          default -> home;
        };
  }

  @Benchmark
  @OperationsPerInvocation(LENGTH)
  public long setImmediate() {
    return chain(home, nextTurn, LENGTH);
  }
}
