package io.triloop.bench.jmh;

import static java.util.Objects.requireNonNull;

import io.triloop.Deferred;
import io.triloop.Promise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Gathers many values that have yet to come, supplies them, and adds them up. */
public class PromiseFanIn extends PromiseSuite {
  @Param({"loop", "reactor", "vthread", "completable-future", "mono"})
  public String runtime;

  @Param({"100", "1000"})
  public int width;

  private LongSupplier batch;

  @Setup
  public void setUp() {
    batch = batch(runtime, width);
  }

  @Benchmark
  @OperationsPerInvocation(PROMISES)
  public long all() {
    return check(batch.getAsLong(), PROMISES);
  }

  @Override
  Promise<Integer> promises() {
    List<Deferred<Integer>> sources = new ArrayList<>(width);
    List<Promise<Integer>> inputs = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      sources.add(Promise.withResolvers());
      inputs.add(sources.getLast().promise());
    }
    Promise<Integer> sum = Promise.all(inputs).then(PromiseFanIn::sum);
    sources.forEach(source -> source.resolve(1));
    return sum;
  }

  @Override
  int futures() {
    List<CompletableFuture<Integer>> inputs = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      inputs.add(new CompletableFuture<>());
    }
    CompletableFuture<Integer> sum =
        CompletableFuture.allOf(inputs.toArray(CompletableFuture<?>[]::new))
            .thenApply(all -> inputs.stream().mapToInt(CompletableFuture::join).sum());
    inputs.forEach(input -> input.complete(1));
    return sum.join();
  }

  @Override
  int monos() {
    List<MonoSink<Integer>> sources = new ArrayList<>(width);
    List<Mono<Integer>> inputs = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      inputs.add(Mono.create(sources::add));
    }
    var sum = Mono.zip(inputs, all -> sum(Arrays.asList(all))).toFuture();
    sources.forEach(source -> source.success(1));
    return requireNonNull(sum.join());
  }

  private static int sum(List<?> values) {
    return values.stream().mapToInt(Integer.class::cast).sum();
  }
}
