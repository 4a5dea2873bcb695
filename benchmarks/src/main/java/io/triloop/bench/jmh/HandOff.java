package io.triloop.bench.jmh;

import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Tasks that cross from one thread to another. */
public class HandOff extends SchedulerSuite {
  private static final int BURST = 100_000;
  private static final int TRIPS = 1_000;

  @Param({"loop", "reactor", "vthread", "netty", "plain-vthread"})
  public String runtime;

  private Executor here;
  private Executor there;

  @Setup
  public void setUp() {
    here = serialExecutor(runtime);
    there = serialExecutor(runtime);
  }

  /** The sender never waits, so the receiver seldom sleeps. */
  @Benchmark
  @OperationsPerInvocation(BURST)
  public long burst() {
    Countdown task = new Countdown(BURST);
    for (int i = 0; i < BURST; i++) {
      there.execute(task);
    }
    return task.await();
  }

  /** Each task waits for the last, so both sides are woken every time. */
  @Benchmark
  @OperationsPerInvocation(TRIPS)
  public long roundTrip() {
    return chain(here, task -> there.execute(() -> here.execute(task)), TRIPS);
  }
}
