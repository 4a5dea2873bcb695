package io.triloop.reactor;

import io.triloop.AbortSignal;
import io.triloop.AsyncRuntime;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Operation;
import io.triloop.stream.ReadStream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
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
                  .subscribe(value -> result.settle(value.orElse(null), null), result::reject);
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

  /**
   * Returns a stream that subscribes at its first read, and requests one item for each. Destroying
   * it cancels the subscription.
   */
  public static <T> ReadStream<T> toStream(AsyncRuntime runtime, Publisher<? extends T> items) {
    return runtime.streams().from(FlowAdapters.toFlowPublisher(items));
  }

  /**
   * Returns a {@code Flux} for one subscriber, which reads {@code source} only as far as there is
   * demand. Cancelling destroys the source.
   */
  public static <T> Flux<T> toFlux(AsyncRuntime runtime, ReadStream<T> source) {
    return Flux.from(FlowAdapters.toPublisher(runtime.streams().toPublisher(source)));
  }

  @SuppressWarnings("unchecked") // A promise is only ever read.
  private static <T> Promise<@Nullable T> widen(Promise<? extends @Nullable T> promise) {
    return (Promise<@Nullable T>) promise;
  }
}
