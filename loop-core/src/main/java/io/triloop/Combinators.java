package io.triloop;

import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Promises made of other promises. */
final class Combinators {
  private Combinators() {}

  static <T extends @Nullable Object> Promise<List<T>> all(
      List<? extends Promise<? extends T>> inputs) {
    Gathering<T, List<T>> all = new Gathering<>(inputs, (out, values) -> out.resolve(values));
    return all.watch(
        (index, value, error) -> {
          if (error == null) {
            all.put(index, value);
          } else {
            all.result.reject(error);
          }
        });
  }

  static <T extends @Nullable Object> Promise<List<Outcome<T>>> allSettled(
      List<? extends Promise<? extends T>> inputs) {
    Gathering<Outcome<T>, List<Outcome<T>>> all =
        new Gathering<>(inputs, (out, outcomes) -> out.resolve(outcomes));
    return all.watch((index, value, error) -> all.put(index, new Outcome<>(value, error)));
  }

  @SuppressWarnings("unchecked")
  static <T extends @Nullable Object> Promise<T> any(List<? extends Promise<? extends T>> inputs) {
    Gathering<Throwable, T> any =
        new Gathering<>(
            inputs,
            (out, errors) -> {
              var failure =
                  new AsyncException("ERR_ALL_REJECTED", "none of " + errors.size() + " fulfilled");
              errors.forEach(failure::addSuppressed);
              out.reject(failure);
            });
    return any.watch(
        (index, value, error) -> {
          if (error == null) {
            any.result.settle((T) value, null);
          } else {
            any.put(index, error);
          }
        });
  }

  static <T extends @Nullable Object> Promise<T> race(List<? extends Promise<? extends T>> inputs) {
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("a race of no promises would never settle");
    }
    Deferred<T> first = new Deferred<>(contextFor(inputs));
    for (Promise<? extends T> input : inputs) {
      input.observeAnywhere(first::settle);
    }
    return first.promise();
  }

  static <T extends @Nullable Object> Promise<T> timeout(Promise<T> input, Duration limit) {
    SerialContext context = contextFor(List.of(input));
    Deferred<T> result = new Deferred<>(context);
    AbortController settled = new AbortController();
    context
        .runtime()
        .timers()
        .sleep(limit, settled.signal())
        .whenSettled((slept, error) -> result.reject(error != null ? error : timedOut(limit)));
    input.observeAnywhere(
        (value, error) -> {
          result.settle(value, error);
          settled.abort(Unneeded.INSTANCE);
        });
    return result.promise();
  }

  static AsyncException timedOut(Duration limit) {
    return new AsyncException("ETIMEDOUT", "timed out after " + limit.toMillis() + " ms");
  }

  static Promise<@Nullable Void> repeatWhile(Callable<Promise<Boolean>> step) {
    SerialContext context = SerialContext.require("Promise.repeatWhile()");
    Deferred<@Nullable Void> end = new Deferred<>(context);
    new BiConsumer<Boolean, @Nullable Throwable>() {
      @Override
      public void accept(Boolean again, @Nullable Throwable error) {
        if (error != null || !again) {
          end.settle(null, error);
        } else if (context.runtime().isClosed()) {
          end.reject(Errors.runtimeClosed());
        } else {
          Promise.attempt(step).whenSettled(this);
        }
      }
    }.accept(true, null);
    return end.promise();
  }

  private static SerialContext contextFor(List<? extends Promise<?>> inputs) {
    if (SerialContext.current() == null) {
      for (Promise<?> input : inputs) {
        if (input.owner != null) {
          return input.rootContext();
        }
      }
    }
    return SerialContext.require("combining promises");
  }

  /** Cancels a time-out's timer. Nobody sees it, so it has no stack trace to pay for. */
  private static final class Unneeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("StaticAssignmentOfThrowable") // Immutable, and without a stack trace.
    static final Unneeded INSTANCE = new Unneeded();

    private Unneeded() {
      super("no longer needed", null, false, false);
    }
  }

  private interface InputListener {
    void settled(int index, @Nullable Object value, @Nullable Throwable error);
  }

  /** Collects one item of type {@code E} for each input. */
  private static final class Gathering<E extends @Nullable Object, R extends @Nullable Object> {
    final Deferred<R> result;
    private final List<? extends Promise<?>> inputs;
    private final BiConsumer<Deferred<R>, List<E>> whenFull;
    private final @Nullable Object[] items;

    // Atomic because, from outside a runtime, the inputs may belong to several.
    private final AtomicInteger missing;

    Gathering(List<? extends Promise<?>> inputs, BiConsumer<Deferred<R>, List<E>> whenFull) {
      this.inputs = inputs;
      this.whenFull = whenFull;
      result = new Deferred<>(contextFor(inputs));
      items = new Object[inputs.size()];
      missing = new AtomicInteger(items.length);
    }

    Promise<R> watch(InputListener listener) {
      int count = 0;
      for (Promise<?> input : inputs) {
        int index = count++;
        input.observeAnywhere((value, error) -> listener.settled(index, value, error));
      }
      if (count == 0) {
        whenFull.accept(result, List.of());
      }
      return result.promise();
    }

    @SuppressWarnings("unchecked")
    void put(int index, @Nullable Object item) {
      items[index] = item;
      if (missing.decrementAndGet() == 0) {
        whenFull.accept(result, (List<E>) Collections.unmodifiableList(Arrays.asList(items)));
      }
    }
  }
}
