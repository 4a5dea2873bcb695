package io.triloop.bench.jmh;

import static java.util.Objects.requireNonNull;

import io.triloop.Deferred;
import io.triloop.Promise;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import reactor.core.publisher.Mono;

/** Builds a chain of transformations on a value that has yet to come, and then supplies it. */
public class PromiseChain extends PromiseSuite {
  @Param({"loop", "reactor", "vthread", "completable-future", "mono"})
  public String runtime;

  /** A Mono passes its value down the stack, which a much longer chain would overflow. */
  @Param({"100", "1000"})
  public int length;

  private LongSupplier batch;

  @Setup
  public void setUp() {
    batch = batch(runtime, length);
  }

  @Benchmark
  @OperationsPerInvocation(PROMISES)
  public long then() {
    return check(batch.getAsLong(), PROMISES);
  }

  @Override
  Promise<Integer> promises() {
    Deferred<Integer> start = Promise.withResolvers();
    Promise<Integer> end = start.promise();
    for (int i = 0; i < length; i++) {
      end = end.then(n -> n + 1);
    }
    start.resolve(0);
    return end;
  }

  @Override
  int futures() {
    CompletableFuture<Integer> start = new CompletableFuture<>();
    CompletableFuture<Integer> end = start;
    for (int i = 0; i < length; i++) {
      end = end.thenApply(n -> n + 1);
    }
    start.complete(0);
    return end.join();
  }

  @Override
  int monos() {
    Mono<Integer> end = Mono.create(sink -> sink.success(0));
    for (int i = 0; i < length; i++) {
      end = end.map(n -> n + 1);
    }
    return requireNonNull(end.block());
  }
}
