package io.triloop.bench.jmh;

import io.triloop.Deferred;
import io.triloop.Promise;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps a number of operations in flight until all have run, and sums up their results. */
final class Repetition<T extends @Nullable Object> implements BiConsumer<T, @Nullable Throwable> {
  private final Deferred<Long> total = Promise.withResolvers();
  private final Callable<Promise<T>> operation;
  private final ToLongFunction<T> measure;
  private int unstarted;
  private int unfinished;
  private long sum;

  Repetition(int count, Callable<Promise<T>> operation, ToLongFunction<T> measure) {
    this.operation = operation;
    this.measure = measure;
    unstarted = count;
    unfinished = count;
  }

  Promise<Long> start(int width) {
    for (int i = 0; i < width; i++) {
      startNext();
    }
    return total.promise();
  }

  private void startNext() {
    if (unstarted-- > 0) {
      Promise.attempt(operation).whenSettled(this);
    }
  }

  @Override
  public void accept(T value, @Nullable Throwable error) {
    if (error != null) {
      total.reject(error);
      return;
    }
    try {
      sum += measure.applyAsLong(value);
    } catch (RuntimeException e) {
      total.reject(e);
    }
    if (--unfinished == 0) {
      total.resolve(sum);
    }
    startNext();
  }
}
