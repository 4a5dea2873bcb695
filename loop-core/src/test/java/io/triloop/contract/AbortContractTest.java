package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class AbortContractTest extends Contract {
  private final AbortController controller = new AbortController();
  private final AbortSignal signal = controller.signal();
  private final RuntimeException reason = new IllegalStateException("enough");
  private final List<String> seen = new ArrayList<>();

  @Test
  void listenersRunOnceInOrderWithTheFirstReason() {
    runtime.run(
        () -> {
          signal.onAbort(why -> seen.add("a " + why.getMessage()));
          signal.onAbort(why -> seen.add("removed")).cancel();
          signal.onAbort(why -> seen.add("b"));
          controller.abort(reason);
          controller.abort();
          signal.onAbort(why -> seen.add("late"));
        });
    assertThat(seen).containsExactly("a enough", "b", "late");
    assertThat(signal.reason()).isSameAs(reason);
  }

  @Test
  void aListenerRunsInTheContextThatAddedIt() {
    CompletableFuture<Boolean> inRoot = new CompletableFuture<>();
    inRoot(() -> Promise.resolve(signal.onAbort(x -> inRoot.complete(runtime.root().isCurrent()))));
    controller.abort();
    assertThat(inRoot.join()).isTrue();
  }

  @Test
  void aListenerThatItsContextCancelledIsNotCalledThoughTheAbortIsOnItsWay() {
    runtime.run(
        () -> {
          Registration listener = signal.onAbort(why -> seen.add("called"));
          Thread.ofPlatform().start(controller::abort).join();
          listener.cancel();
        });
    assertThat(seen).isEmpty();
  }

  @Test
  void anAbortedSignalStartsNoWork() {
    controller.abort(reason);
    AtomicBoolean ran = new AtomicBoolean();
    assertThatThrownBy(runtime.offload(() -> ran.getAndSet(true), signal)::await).isSameAs(reason);
    assertThatThrownBy(runtime.compute(() -> ran.getAndSet(true), signal)::await).isSameAs(reason);
    runtime.close();
    assertThat(ran).isFalse();
  }

  @Test
  void runningWorkRejectsAtOnceAndIsLeftToEndUninterrupted() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Promise<Boolean> work =
        runtime.offload(
            () -> {
              started.countDown();
              release.await();
              return ended.complete(true);
            },
            signal);
    started.await();
    controller.abort();
    assertRejects(work, "ABORT_ERR");
    release.countDown();
    eventually("the work has ended", ended::isDone);
  }

  @Test
  void anAbortedSleepKeepsNothingAlive() {
    runtime.run(
        () -> {
          runtime.timers().sleep(ms(600_000), signal).whenSettled((x, e) -> seen.add("" + e));
          runtime.timers().setImmediate(() -> controller.abort(reason));
        });
    assertThat(seen).containsExactly(reason.toString());
  }

  @Test
  void anAbortWakesABlockingSleep() {
    AbortSignal soon = runtime.timers().abortAfter(ms(5));
    assertRejects(
        runtime.spawn(
            () -> {
              runtime.timers().sleepSync(ms(600_000), soon);
              return "woke";
            }),
        "ETIMEDOUT");
  }

  @Test
  void aTimeOutSignalAbortsButKeepsNothingAlive() {
    assertRejects(
        runtime.root().call(() -> runtime.timers().sleep(ms(600_000), AbortSignal.timeout(ms(2)))),
        "ETIMEDOUT");
    List<AbortSignal> made = new ArrayList<>();
    runtime.run(() -> made.add(AbortSignal.timeout(ms(600_000))));
    assertThat(made.getFirst().aborted()).isFalse();
  }

  @Test
  void anyFollowsTheFirstOfItsSources() {
    AbortController other = new AbortController();
    AbortSignal either = AbortSignal.any(other.signal(), AbortSignal.NEVER, signal);
    either.onAbort(why -> seen.add(why.getMessage()));
    assertThat(either.aborted()).isFalse();
    controller.abort(reason);
    other.abort();
    assertThat(seen).containsExactly("enough");
    assertThat(either.reason()).isSameAs(reason);
  }
}
