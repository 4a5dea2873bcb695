package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Promise;
import io.triloop.stream.ReadStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BridgeContractTest extends Contract {
  private final AsyncException boom = new AsyncException("BOOM", "on purpose");

  private <T> ReadStream<T> roundTrip(ReadStream<T> source) {
    return runtime.streams().from(runtime.streams().toPublisher(source));
  }

  @Test
  void aPublisherOnOtherThreadsArrivesInOrder() {
    List<Integer> numbers = IntStream.range(0, 1000).boxed().toList();
    Promise<List<Integer>> seen;
    try (SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>()) {
      seen = runtime.streams().<Integer>from(publisher).toList(1000);
      eventually("it has subscribed", publisher::hasSubscribers);
      numbers.forEach(publisher::submit);
    }
    assertThat(seen.await()).isEqualTo(numbers);
  }

  @Test
  void demandAndCancellationCrossTheBridgeBothWays() {
    AtomicInteger produced = new AtomicInteger();
    CompletableFuture<Throwable> released = new CompletableFuture<>();
    ReadStream<Integer> far =
        roundTrip(
            runtime
                .streams()
                .generate(() -> Promise.resolve(produced.incrementAndGet()), released::complete));
    assertThat(List.of(far.readSync(), far.readSync())).containsExactly(1, 2);
    IoFixtures.letItRun(runtime);
    assertThat(produced).hasValue(2);
    far.close();
    assertThat(released.join()).hasMessageStartingWith("ERR_STREAM_DESTROYED");
  }

  @Test
  void anErrorCrossesTheBridge() {
    assertRejects(roundTrip(runtime.streams().generate(() -> Promise.reject(boom))).read(), "BOOM");
  }

  @Test
  void anAbortCancelsAStage() {
    CompletableFuture<String> stage = new CompletableFuture<>();
    AbortController stop = new AbortController();
    Promise<String> promise = runtime.from(stage, stop.signal());
    stop.abort();
    assertRejects(promise, "ABORT_ERR");
    eventually("the stage is cancelled", stage::isCancelled);
  }

  @Test
  void cancellingAStageAbortsItsWork() {
    CompletableFuture<AbortSignal> given = new CompletableFuture<>();
    CompletionStage<Void> stage =
        runtime.toStage(
            signal -> {
              given.complete(signal);
              return runtime.timers().sleep(ms(60_000), signal);
            });
    stage.toCompletableFuture().cancel(false);
    eventually("the work is aborted", given.join()::aborted);
    eventually("nothing is left", () -> runtime.activeResources().await().isEmpty());
  }
}
