package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.EventLoop;
import io.triloop.AsyncRuntime;
import io.triloop.Timeout;
import io.triloop.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Cancels the oldest of many pending timers and sets a new one, as request time-outs do. */
public class TimerChurn extends SchedulerSuite {
  private static final int REPLACEMENTS = 100_000;
  private static final Duration DELAY = Duration.ofSeconds(30);

  @Param({"loop", "reactor", "vthread", "netty"})
  public String runtime;

  @Param({"1000", "100000", "1000000"})
  public int pending;

  private Executor home;
  private Supplier<Integer> churn;
  private int fired;

  @Setup
  public void setUp() {
    Runnable callback = () -> fired++;
    if (runtime.equals("netty")) {
      EventLoop loop = nettyLoop();
      home = loop;
      churn =
          this.<Future<?>>fill(
              () -> loop.schedule(callback, DELAY.toMillis(), MILLISECONDS),
              timer -> timer.cancel(false));
    } else {
      AsyncRuntime started = start(runtime);
      Timers timers = started.timers();
      home = started.root();
      churn = fill(() -> timers.setTimeout(callback, DELAY), Timeout::cancel);
    }
  }

  private <T> Supplier<Integer> fill(Supplier<T> set, Consumer<T> cancel) {
    return CompletableFuture.supplyAsync(() -> new Ring<>(set, cancel), home).join()::churn;
  }

  @Benchmark
  @OperationsPerInvocation(REPLACEMENTS)
  public long setAndCancel() {
    return check(CompletableFuture.supplyAsync(churn, home).join(), REPLACEMENTS);
  }

  private final class Ring<T> {
    private final List<T> timers = new ArrayList<>(pending);
    private final Supplier<T> set;
    private final Consumer<T> cancel;
    private int oldest;

    Ring(Supplier<T> set, Consumer<T> cancel) {
      this.set = set;
      this.cancel = cancel;
      while (timers.size() < pending) {
        timers.add(set.get());
      }
    }

    /** Returns how many were replaced, less any that were cancelled and fired all the same. */
    int churn() {
      int replaced = 0;
      for (; replaced < REPLACEMENTS; replaced++) {
        cancel.accept(timers.get(oldest));
        timers.set(oldest, set.get());
        oldest = oldest + 1 == pending ? 0 : oldest + 1;
      }
      return replaced - fired;
    }
  }
}
