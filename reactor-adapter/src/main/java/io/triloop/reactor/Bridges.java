package io.triloop.reactor;

import io.triloop.AbortSignal;
import io.triloop.AsyncRuntime;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Operation;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/**
 * Converts between Triloop's types and Reactor's, with cancellation both ways. It works with every
 * runtime. A null value and an empty {@code Mono} stand for each other.
 */
public final class Bridges {
  private Bridges() {}

  /** Subscribes to {@code mono} now, and keeps the runtime alive until it ends. */
  public static <T> Promise<@Nullable T> toPromise(AsyncRuntime runtime, Mono<T> mono) {
    return toPromise(runtime, mono, AbortSignal.NEVER);
  }

  /**
   * As {@link #toPromise(AsyncRuntime, Mono)}. An abort cancels the subscription, and so does
   * closing the runtime.
   */
  public static <T> Promise<@Nullable T> toPromise(
      AsyncRuntime runtime, Mono<T> mono, AbortSignal signal) {
    return Operation.<@Nullable T>start(
        (AbstractRuntime) runtime,
        "Mono",
        signal,
        result -> {
          Disposable subscription =
              mono.singleOptional()
                  .subscribe(value -> result.resolve(value.orElse(null)), result::reject);
          result.onAbort(subscription::dispose);
        });
  }

  /**
   * Returns a {@code Mono} that starts {@code work} anew for each subscriber, so that {@code retry}
   * and {@code repeat} work. Cancelling aborts the signal that {@code work} was given.
   */
  public static <T> Mono<T> toMono(
      AsyncRuntime runtime, Fn<AbortSignal, Promise<? extends @Nullable T>> work) {
    return Mono.fromFuture(
        () ->
            runtime
                .<@Nullable T>toStage(signal -> widen(work.apply(signal)))
                .toCompletableFuture());
  }

  /** Returns the outcome of work that has started already, which cancelling cannot stop. */
  public static <T> Mono<T> toMono(Promise<? extends @Nullable T> promise) {
    return Mono.fromFuture(promise.toCompletionStage().toCompletableFuture(), true);
  }

  @SuppressWarnings("unchecked") // A promise is only ever read.
  private static <T> Promise<@Nullable T> widen(Promise<? extends @Nullable T> promise) {
    return (Promise<@Nullable T>) promise;
  }
}
