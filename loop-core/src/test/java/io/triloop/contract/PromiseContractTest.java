package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Deferred;
import io.triloop.Outcome;
import io.triloop.Promise;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class PromiseContractTest extends Contract {
  private final RuntimeException boom = new IllegalStateException("boom");
  private final List<String> seen = new ArrayList<>();

  @Test
  void valuesFlowDownAChain() {
    Promise<String> end =
        runtime
            .offload(() -> 20)
            .then(n -> n + 1)
            .thenCompose(n -> runtime.timers().sleep(ms(1)).then(slept -> n * 2))
            .catchError(error -> -1)
            .then(String::valueOf);
    assertThat(end.await()).isEqualTo("42");
    assertThat(end.getNow("pending")).isEqualTo("42");
  }

  @Test
  void anErrorSkipsToTheNextCatchAndFinallyRunsEitherWay() {
    String end =
        inRoot(
            () ->
                Promise.resolve("a")
                    .finallyDo(() -> seen.add("finally 1"))
                    .<String>then(
                        value -> {
                          throw boom;
                        })
                    .then(value -> "skipped")
                    .finallyDo(() -> seen.add("finally 2"))
                    .catchCompose(error -> Promise.resolve(error.getMessage())));
    assertThat(end).isEqualTo("boom");
    assertThat(seen).containsExactly("finally 1", "finally 2");
  }

  @Test
  void aFinallyThatThrowsReplacesTheOutcome() {
    Promise<Integer> end =
        runtime
            .offload(() -> 1)
            .finallyDo(
                () -> {
                  throw boom;
                });
    assertThatThrownBy(end::await).isSameAs(boom);
  }

  @Test
  void awaitWrapsOnlyCheckedErrors() {
    IOException checked = new IOException("checked");
    assertThatThrownBy(() -> inRoot(() -> Promise.reject(checked)))
        .isInstanceOf(CompletionException.class)
        .cause()
        .isSameAs(checked);
    assertThatThrownBy(() -> inRoot(() -> Promise.reject(boom))).isSameAs(boom);
  }

  @Test
  void callbacksNeverRunInlineAndKeepTheirOrder() {
    runtime.run(
        () -> {
          Deferred<String> later = Promise.withResolvers();
          for (String name : List.of("a", "b", "c")) {
            later.promise().thenAccept(value -> seen.add(name + value));
          }
          Promise.resolve("settled").thenAccept(seen::add);
          later.resolve("1");
          later.resolve("2");
          later.reject(boom);
          seen.add("main");
        });
    assertThat(seen).containsExactly("main", "settled", "a1", "b1", "c1");
  }

  @Test
  void composingWithNullOrWithItselfRejects() {
    assertThatThrownBy(() -> inRoot(() -> Promise.done().thenCompose(none -> null)))
        .hasMessageContaining("null instead of a promise");
    AtomicReference<Promise<Object>> self = new AtomicReference<>();
    assertThatThrownBy(
            () -> inRoot(() -> self.updateAndGet(x -> Promise.done().thenCompose(y -> self.get()))))
        .hasMessageContaining("itself");
  }

  @Test
  void allKeepsInputOrderAndFailsFast() {
    Promise<String> slow = runtime.timers().sleep(ms(5)).then(slept -> "slow");
    assertThat(Promise.all(List.of(slow, runtime.offload(() -> "quick"))).await())
        .containsExactly("slow", "quick");
    assertThat(inRoot(() -> Promise.<String>all(List.of()))).isEmpty();
    assertThatThrownBy(() -> inRoot(() -> Promise.all(List.of(never(), Promise.reject(boom)))))
        .isSameAs(boom);
  }

  @Test
  void allSettledReportsEveryOutcome() {
    List<Outcome<String>> outcomes =
        inRoot(() -> Promise.allSettled(List.of(Promise.reject(boom), Promise.resolve("a"))));
    assertThat(outcomes).containsExactly(new Outcome<>(null, boom), new Outcome<>("a", null));
  }

  @Test
  void raceTakesTheFirstOutcomeAndAnyTheFirstValue() {
    assertThatThrownBy(() -> inRoot(() -> Promise.race(List.of(never(), Promise.reject(boom)))))
        .isSameAs(boom);
    String first =
        inRoot(
            () -> Promise.any(List.of(Promise.reject(boom), never(), runtime.offload(() -> "a"))));
    assertThat(first).isEqualTo("a");
    Promise<Object> none = runtime.root().call(() -> Promise.any(List.of(Promise.reject(boom))));
    assertThat(assertRejects(none, "ERR_ALL_REJECTED").getSuppressed()).containsExactly(boom);
  }

  @Test
  void aTimeOutRejectsAndOneThatIsNotNeededKeepsNothingAlive() {
    assertRejects(never().timeout(ms(2)), "ETIMEDOUT");
    runtime.run(() -> runtime.offload(() -> "a").timeout(ms(600_000)).thenAccept(seen::add));
    assertThat(seen).containsExactly("a");
  }

  @Test
  void aChainAMillionLongRunsInConstantStack() {
    int length =
        inRoot(
            () -> {
              Deferred<Integer> start = Promise.withResolvers();
              Promise<Integer> end = start.promise();
              for (int i = 0; i < 1_000_000; i++) {
                end = end.then(n -> n + 1);
              }
              start.resolve(0);
              return end;
            });
    assertThat(length).isEqualTo(1_000_000);
  }

  @Test
  void recursionAndRepetitionRunInConstantStack() {
    assertThat(inRoot(() -> countDown(100_000))).isZero();
    AtomicInteger steps = new AtomicInteger();
    inRoot(() -> Promise.repeatWhile(() -> Promise.resolve(steps.incrementAndGet() < 100_000)));
    assertThat(steps).hasValue(100_000);
  }

  @Test
  void manyThreadsMayListenWhileAnotherSettles() throws InterruptedException {
    AtomicInteger total = new AtomicInteger();
    List<Deferred<Integer>> shared = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      shared.add(runtime.deferred());
    }
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      threads.add(
          Thread.ofPlatform()
              .start(() -> shared.forEach(each -> each.promise().thenAccept(total::addAndGet))));
    }
    shared.forEach(each -> each.resolve(1));
    for (Thread thread : threads) {
      thread.join();
    }
    runtime.run(() -> {});
    assertThat(total).hasValue(1500);
  }

  @Test
  void stagesBridgeBothWaysWithTheirErrors() {
    assertThat(runtime.offload(() -> 1).toCompletionStage().toCompletableFuture().join()).isOne();
    assertThat(runtime.from(CompletableFuture.supplyAsync(() -> 2)).await()).isEqualTo(2);
    var failed = CompletableFuture.<Integer>failedFuture(boom).thenApply(n -> n);
    assertThatThrownBy(runtime.from(failed)::await).isSameAs(boom);
  }

  @Test
  void stagesCarryCancellationBothWays() {
    CompletableFuture<String> stage = new CompletableFuture<>();
    AbortController controller = new AbortController();
    Promise<String> promise = runtime.from(stage, controller.signal());
    controller.abort();
    assertRejects(promise, "ABORT_ERR");
    eventually("the stage is cancelled", stage::isCancelled);

    CompletableFuture<AbortSignal> given = new CompletableFuture<>();
    var sleeping =
        runtime.toStage(
            signal -> {
              given.complete(signal);
              return runtime.timers().sleep(ms(600_000), signal);
            });
    AbortSignal signal = given.join();
    sleeping.toCompletableFuture().cancel(true);
    assertThat(signal.aborted()).isTrue();
  }

  private Promise<String> never() {
    return runtime.<String>deferred().promise();
  }

  private static Promise<Integer> countDown(int from) {
    return from == 0
        ? Promise.resolve(0)
        : Promise.resolve(from - 1).thenCompose(n -> countDown(n));
  }
}
