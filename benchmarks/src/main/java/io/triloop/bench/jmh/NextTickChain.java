package io.triloop.bench.jmh;

import io.triloop.Context;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A task that schedules the next on its own thread, with no look at I/O in between. */
public class NextTickChain extends SchedulerSuite {
  private static final int LENGTH = 1_000_000;

  @Param({"loop", "reactor", "vthread", "netty", "plain-vthread"})
  public String runtime;

  private Executor home;
  private Executor nextTick;

  @Setup
  public void setUp() {
    home = serialExecutor(runtime);
    nextTick = home instanceof Context context ? context.runtime().timers()::nextTick : home;
  }

  @Benchmark
  @OperationsPerInvocation(LENGTH)
  public long nextTick() {
    return chain(home, nextTick, LENGTH);
  }
}
