package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;

/** For suites that repeat a round of promises, beside {@code CompletableFuture} and Mono. */
public abstract class PromiseSuite extends Suite {
  /** Promises in a batch. Each round fulfils with the number of promises that it has. */
  static final int PROMISES = 200_000;

  abstract Promise<Integer> promises();

  abstract int futures();

  abstract int monos();

  final LongSupplier batch(String runtime, int roundSize) {
    int rounds = PROMISES / roundSize;
    return switch (runtime) {
      case "completable-future" -> () -> sum(rounds, this::futures);
      case "mono" -> () -> sum(rounds, this::monos);
      default -> {
        AsyncRuntime started = start(runtime);
        Callable<Promise<Integer>> round = this::promises;
        yield () -> repeat(started, rounds, 1, round, Integer::longValue);
      }
    };
  }

  private static long sum(int rounds, LongSupplier round) {
    long sum = 0;
    for (int i = 0; i < rounds; i++) {
      sum += round.getAsLong();
    }
    return sum;
  }
}
