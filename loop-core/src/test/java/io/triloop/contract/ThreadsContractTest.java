package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.Context;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each runtime runs on the threads that it claims, and blocking style works on all. */
class ThreadsContractTest extends Contract {
  private record Place(Thread thread, String stack) {
    static Place here() {
      return new Place(Thread.currentThread(), Arrays.toString(new Throwable().getStackTrace()));
    }
  }

  @Test
  void callbacksRunOnTheRuntimesOwnKindOfThread() {
    CompletableFuture<Place> connection = new CompletableFuture<>();
    var server =
        runtime.net().listen(0, socket -> Promise.resolve(connection.complete(Place.here())));
    runtime.net().connect("127.0.0.1", server.await().port()).await();
    List<Place> places =
        List.of(
            inRoot(() -> Promise.resolve(Place.here())),
            inRoot(() -> runtime.timers().sleep(ms(1)).then(slept -> Place.here())),
            connection.join());
    for (Place place : places) {
      switch (RUNTIME) {
        case "loop" -> assertThat(place.thread).isSameAs(places.getFirst().thread);
        case "reactor" -> assertThat(place.stack).contains("io.netty.");
        default -> assertThat(place.thread.isVirtual()).isTrue();
      }
      assertThat(place.stack.contains("io.triloop.loop.")).isEqualTo(RUNTIME.equals("loop"));
    }
  }

  @Test
  void offloadAndComputeLeaveTheContext() {
    Place blocking = runtime.offload(Place::here).await();
    Place computing = runtime.compute(Place::here).await();
    assertThat(computing.thread.isVirtual()).isFalse();
    assertThat(blocking.thread.isVirtual()).isEqualTo(RUNTIME.equals("vthread"));
    for (Place place : List.of(blocking, computing)) {
      assertThat(place.stack.contains("WorkerPool")).isEqualTo(RUNTIME.equals("loop"));
      assertThat(place.stack.contains("reactor.core.")).isEqualTo(RUNTIME.equals("reactor"));
    }
    assertThatThrownBy(runtime.offload(Context::current)::await)
        .hasMessageContaining("needs a runtime");
  }

  @Test
  void blockedWorkStallsNoCallback() {
    CountDownLatch timerFired = new CountDownLatch(1);
    Promise<String> blocked =
        runtime.offload(
            () -> {
              timerFired.await();
              return "released";
            });
    runtime.timers().setTimeout(timerFired::countDown, ms(2));
    assertThat(blocked.await()).isEqualTo("released");
  }

  @Test
  void awaitInACallbackIsRefusedWhereItWouldStallALoop() {
    Promise<Integer> waited =
        runtime.root().call(() -> Promise.resolve(runtime.offload(() -> 1).await()));
    if (RUNTIME.equals("vthread")) {
      assertThat(waited.await()).isOne();
    } else {
      assertThatThrownBy(waited::await).hasMessageContaining("runtime.spawn");
    }
  }

  @Test
  void awaitReleasesItsContext() {
    Promise<String> task =
        runtime.spawn(
            () -> {
              Deferred<String> fromTimer = Promise.withResolvers();
              runtime.timers().setTimeout(() -> fromTimer.resolve("timer"), ms(1));
              return fromTimer.promise().await();
            });
    assertThat(task.await()).isEqualTo("timer");
  }

  @Test
  void blockingCodeMayCatchARejectionThatCameWhileItWaited() {
    runtime.run(
        () ->
            runtime.spawn(
                () -> {
                  Promise<Integer> failing = runtime.offload(() -> Integer.parseInt("x"));
                  runtime.timers().sleep(ms(10)).await();
                  assertThatThrownBy(failing::await).isInstanceOf(NumberFormatException.class);
                  return 0;
                }));
  }

  @Test
  void aHundredBlockingTasksCannotDeadlockASmallPool() {
    recreate(RuntimeOptions.DEFAULTS.withPoolSize(2));
    List<Promise<Integer>> tasks =
        IntStream.range(0, 100)
            .mapToObj(n -> runtime.spawn(() -> runtime.offload(() -> n).await()))
            .toList();
    assertThat(Promise.all(tasks).await()).isEqualTo(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void anInterruptEndsAWait() {
    Thread.currentThread().interrupt();
    assertRejects(runtime.deferred().promise(), "ABORT_ERR");
    assertThat(Thread.interrupted()).isTrue();
  }
}
