package io.triloop.bench.jmh;

import io.triloop.Context;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One task that schedules many on its own thread. */
public class ImmediateBatch extends SchedulerSuite {
  private static final int TASKS = 1_000_000;

  @Param({"loop", "reactor", "vthread", "netty"})
  public String runtime;

  @Param({"100000", "1000000"})
  public int size;

  private Executor home;
  private Executor later;

  @Setup
  public void setUp() {
    home = serialExecutor(runtime);
    later = home instanceof Context context ? context.runtime().timers()::setImmediate : home;
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public long setImmediate() {
    long ran = 0;
    while (ran < TASKS) {
      Countdown task = new Countdown(size);
      home.execute(
          () -> {
            for (int i = 0; i < size; i++) {
              later.execute(task);
            }
          });
      ran += task.await();
    }
    return check(ran, TASKS);
  }
}
