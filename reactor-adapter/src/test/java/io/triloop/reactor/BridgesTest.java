package io.triloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.contract.Contract;
import io.triloop.stream.ReadStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class BridgesTest extends Contract {
  private final IllegalStateException failure = new IllegalStateException("no");
  private final AtomicBoolean subscribed = new AtomicBoolean();
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private final Mono<String> endless =
      Mono.<String>never()
          .doOnSubscribe(subscription -> subscribed.set(true))
          .doOnCancel(() -> cancelled.set(true));

  @Test
  void aMonosOutcomeSettlesThePromise() {
    assertThat(Bridges.toPromise(runtime, Mono.just("a")).await()).isEqualTo("a");
    assertThat(Bridges.toPromise(runtime, Mono.empty()).await()).isNull();
    assertThatThrownBy(Bridges.toPromise(runtime, Mono.error(failure))::await).isSameAs(failure);
  }

  @Test
  void aMonoThatEndsOnTheRuntimesOwnLoopRunsTheCallbacks() {
    try (var reactor = new ReactorRuntime(RuntimeOptions.DEFAULTS.withLoops(1))) {
      Scheduler loop = Schedulers.fromExecutorService(reactor.loopResources().onServer(true));
      Promise<String> seen =
          reactor
              .root()
              .call(() -> Bridges.toPromise(reactor, Mono.delay(ms(5), loop)).then(tick -> "ran"));
      assertThat(seen.await()).isEqualTo("ran");
    }
  }

  @Test
  void aPromisesOutcomeEndsTheMono() {
    assertThat(Bridges.toMono(runtime.offload(() -> "a")).block()).isEqualTo("a");
    assertThat(Bridges.toMono(runtime.timers().sleep(ms(1))).blockOptional()).isEmpty();
    assertThatThrownBy(Bridges.toMono(runtime, signal -> Promise.reject(failure))::block)
        .isSameAs(failure);
  }

  @Test
  void aPendingMonoKeepsTheRunGoing() {
    Sinks.One<String> later = Sinks.one();
    CompletableFuture<String> seen = new CompletableFuture<>();
    runtime.run(
        () -> {
          Bridges.toPromise(runtime, later.asMono()).thenAccept(seen::complete);
          runtime.timers().setTimeout(() -> later.tryEmitValue("late"), ms(5)).unref();
        });
    assertThat(seen).isCompletedWithValue("late");
  }

  @Test
  void anAbortCancelsTheSubscription() {
    AbortController controller = new AbortController();
    Promise<String> promise = Bridges.toPromise(runtime, endless, controller.signal());
    eventually("the Mono is subscribed to", subscribed::get);
    controller.abort();
    assertRejects(promise, "ABORT_ERR");
    eventually("the Mono is cancelled", cancelled::get);
  }

  @Test
  void anAbortedSignalSubscribesToNothing() {
    AbortController controller = new AbortController();
    controller.abort();
    assertRejects(Bridges.toPromise(runtime, endless, controller.signal()), "ABORT_ERR");
    assertThat(subscribed).isFalse();
  }

  @Test
  void closingTheRuntimeCancelsTheSubscription() {
    Promise<String> promise = Bridges.toPromise(runtime, endless);
    eventually("the Mono is subscribed to", subscribed::get);
    runtime.close();
    assertRejects(promise, "ERR_RUNTIME_CLOSED");
    assertThat(cancelled).isTrue();
  }

  @Test
  void cancellingAMonoAbortsTheWork() {
    CompletableFuture<AbortSignal> given = new CompletableFuture<>();
    Disposable subscription =
        Bridges.toMono(
                runtime,
                signal -> {
                  given.complete(signal);
                  return runtime.timers().sleep(Duration.ofHours(1), signal);
                })
            .subscribe();
    AbortSignal signal = given.join();
    subscription.dispose();
    eventually("the work has ended", () -> runtime.activeResources().await().isEmpty());
    assertThat(signal.aborted()).isTrue();
  }

  @Test
  void itemsAndErrorsCrossBothWays() {
    assertThat(Bridges.toStream(runtime, Flux.range(1, 3)).toList(3).await())
        .containsExactly(1, 2, 3);
    ReadStream<String> letters = runtime.streams().from(List.of("a", "b"));
    assertThat(Bridges.toFlux(runtime, letters).collectList().block()).containsExactly("a", "b");
    Flux<Object> roundTrip =
        Bridges.toFlux(runtime, Bridges.toStream(runtime, Flux.error(failure)));
    assertThatThrownBy(roundTrip::blockLast).isSameAs(failure);
  }

  @Test
  void demandAndCancellationCrossBothWays() {
    AtomicLong requested = new AtomicLong();
    Flux<Integer> source =
        Flux.range(0, 1000).doOnRequest(requested::addAndGet).doOnCancel(() -> cancelled.set(true));
    Flux<Integer> roundTrip = Bridges.toFlux(runtime, Bridges.toStream(runtime, source));
    assertThat(roundTrip.take(3).collectList().block()).containsExactly(0, 1, 2);
    eventually("the source is cancelled", cancelled::get);
    assertThat(requested).hasValue(3);
  }

  @Test
  void eachSubscriberStartsTheWorkAnew() {
    AtomicInteger tries = new AtomicInteger();
    Mono<Integer> flaky =
        Bridges.toMono(
            runtime,
            signal -> tries.incrementAndGet() < 3 ? Promise.reject(failure) : Promise.resolve(7));
    assertThat(tries).hasValue(0);
    assertThat(flaky.retry(2).block()).isEqualTo(7);
  }
}
