package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.EventLoop;
import io.triloop.AsyncRuntime;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Sets many timers and lets them fire. Setting them takes longer than their delay. */
public class TimerFiring extends SchedulerSuite {
  private static final int TIMERS = 100_000;
  private static final Duration DELAY = Duration.ofMillis(1);

  @Param({"loop", "reactor", "vthread", "netty"})
  public String runtime;

  private Executor home;
  private Executor delayed;

  @Setup
  @SuppressWarnings("FutureReturnValueIgnored")
  public void setUp() {
    if (runtime.equals("netty")) {
      EventLoop loop = nettyLoop();
      home = loop;
      delayed = task -> loop.schedule(task, DELAY.toMillis(), MILLISECONDS);
    } else {
      AsyncRuntime started = start(runtime);
      home = started.root();
      delayed = task -> started.timers().setTimeout(task, DELAY);
    }
  }

  @Benchmark
  @OperationsPerInvocation(TIMERS)
  public long setAndFire() {
    Countdown callback = new Countdown(TIMERS);
    home.execute(
        () -> {
          for (int i = 0; i < TIMERS; i++) {
            delayed.execute(callback);
          }
        });
    return callback.await();
  }
}
