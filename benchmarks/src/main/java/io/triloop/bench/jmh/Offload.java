package io.triloop.bench.jmh;

import static java.util.Objects.requireNonNull;

import io.triloop.AsyncRuntime;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Sends an empty job to where it may block and learns of its end, 64 at a time. */
public class Offload extends Suite {
  private static final int JOBS = 10_000;
  private static final int WIDTH = 64;

  @Param({"loop", "reactor", "vthread", "completable-future", "mono", "plain-vthread"})
  public String runtime;

  private LongSupplier batch;

  @Setup
  public void setUp() {
    batch =
        switch (runtime) {
          case "completable-future" -> futures(keep(Executors.newFixedThreadPool(4)));
          case "plain-vthread" -> futures(keep(Executors.newVirtualThreadPerTaskExecutor()));
          case "mono" -> Offload::monos;
          default -> {
            AsyncRuntime started = start(runtime);
            yield () -> repeat(started, JOBS, WIDTH, () -> started.offload(() -> 1), one -> one);
          }
        };
  }

  @Benchmark
  @OperationsPerInvocation(JOBS)
  public long offload() {
    return check(batch.getAsLong(), JOBS);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static LongSupplier futures(Executor pool) {
    return () -> {
      Semaphore room = new Semaphore(WIDTH);
      LongAdder sum = new LongAdder();
      for (int i = 0; i < JOBS; i++) {
        room.acquireUninterruptibly();
        CompletableFuture.supplyAsync(() -> 1, pool)
            .thenAccept(
                one -> {
                  sum.add(one);
                  room.release();
                });
      }
      room.acquireUninterruptibly(WIDTH);
      return sum.sum();
    };
  }

  private static long monos() {
    return requireNonNull(
        Flux.range(0, JOBS)
            .flatMap(
                i -> Mono.fromCallable(() -> 1).subscribeOn(Schedulers.boundedElastic()), WIDTH)
            .reduce(0, Integer::sum)
            .block());
  }
}
