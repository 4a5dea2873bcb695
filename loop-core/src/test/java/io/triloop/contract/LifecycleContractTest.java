package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.net.Server;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class LifecycleContractTest extends Contract {
  private final RuntimeException boom = new IllegalStateException("boom");
  private final List<String> seen = new CopyOnWriteArrayList<>();

  private void explode() {
    throw boom;
  }

  @Test
  void runWaitsForEveryKindOfWork() {
    runtime.run(
        () ->
            runtime
                .timers()
                .sleep(ms(1))
                .thenCompose(x -> runtime.offload(() -> seen.add("offload")))
                .thenCompose(x -> runtime.compute(() -> seen.add("compute")))
                .thenCompose(x -> runtime.spawn(() -> runtime.timers().sleep(ms(1)).await()))
                .thenCompose(x -> runtime.from(CompletableFuture.supplyAsync(() -> "stage")))
                .thenAccept(last -> runtime.timers().setImmediate(() -> seen.add(last))));
    assertThat(seen).containsExactly("offload", "compute", "stage");
  }

  @Test
  void aServerKeepsTheRunAliveUnlessUnreferenced() {
    runtime.run(() -> runtime.net().listen(0, socket -> Promise.done()).then(Server::unref));
    runtime.run(
        () ->
            runtime
                .net()
                .listen(0, socket -> Promise.done())
                .thenAccept(
                    server -> {
                      server.closed().thenRun(() -> seen.add("closed"));
                      runtime.timers().setTimeout(server::close, ms(5)).unref();
                    }));
    assertThat(seen).containsExactly("closed");
  }

  @Test
  void beforeExitMayReviveTheRunAndExitComesLast() {
    runtime.onExit(() -> seen.add("exit"));
    runtime.onExit(() -> seen.add("removed")).cancel();
    runtime.onBeforeExit(
        () -> {
          if (!seen.contains("revived")) {
            runtime.timers().setTimeout(() -> seen.add("revived"), ms(1));
          }
          seen.add("beforeExit");
        });
    runtime.run(() -> seen.add("main"));
    assertThat(seen).containsExactly("main", "beforeExit", "revived", "beforeExit", "exit");
  }

  @Test
  void anUncaughtExceptionEndsTheRunAtOnce() {
    runtime.onBeforeExit(() -> seen.add("beforeExit"));
    runtime.onExit(() -> seen.add("exit"));
    Runnable failing =
        () -> {
          runtime.timers().nextTick(() -> seen.add("tick"));
          explode();
        };
    assertThatThrownBy(
            () ->
                runtime.run(
                    () -> {
                      runtime.timers().setInterval(() -> {}, ms(1));
                      runtime.timers().setImmediate(failing);
                      runtime.timers().setImmediate(() -> seen.add("immediate"));
                    }))
        .isSameAs(boom);
    assertThat(seen).containsExactly("exit");
    assertRejects(runtime.offload(() -> 1), "ERR_RUNTIME_CLOSED");
  }

  @Test
  void anUnhandledRejectionEndsTheRun() {
    assertThatThrownBy(() -> runtime.run(() -> runtime.offload(() -> 1).thenRun(this::explode)))
        .isSameAs(boom);
  }

  @Test
  void aRejectionMayBeHandledUntilTheMicrotasksHaveDrained() {
    runtime.onUnhandledRejection(error -> seen.add("unhandled " + error.getMessage()));
    runtime.run(
        () -> {
          Promise<Boolean> inTime = Promise.reject(new Exception("in time"));
          Promise<Boolean> late = Promise.reject(new Exception("late"));
          Promise.done().thenRun(() -> inTime.catchError(error -> seen.add("caught")));
          runtime.timers().setImmediate(() -> late.catchError(error -> true));
        });
    assertThat(seen).containsExactly("caught", "unhandled late");
  }

  @Test
  void aHookTakesErrorsAndTheRunGoesOn() {
    runtime.onUncaughtException(error -> seen.add(error.getMessage()));
    runtime.run(
        () -> {
          runtime.timers().nextTick(this::explode);
          runtime.timers().queueMicrotask(this::explode);
          runtime.timers().setImmediate(this::explode);
          runtime.timers().setTimeout(this::explode, ms(1));
          Promise.reject(boom);
          explode();
        });
    assertThat(seen).hasSize(6).containsOnly("boom");
  }

  @Test
  void outsideARunAnUncaughtExceptionIsLogged() {
    runtime.root().execute(this::explode);
    assertThat(inRoot(() -> Promise.resolve("alive"))).isEqualTo("alive");
    assertThat(logged.removeFirst().getThrown()).isSameAs(boom);
  }

  @Test
  void runCannotBeNested() {
    assertThatThrownBy(() -> runtime.run(() -> runtime.run(() -> {})))
        .hasMessageContaining("cannot be nested");
  }

  @Test
  void activeResourcesNamesWhatKeepsTheRuntimeAlive() {
    Server server = runtime.net().listen(0, socket -> Promise.done()).await();
    runtime.timers().setInterval(() -> {}, ms(600_000));
    runtime.timers().setTimeout(() -> {}, ms(700_000)).unref();
    assertThat(runtime.activeResources().await())
        .containsExactlyInAnyOrder("TCP server 127.0.0.1:" + server.port(), "interval 600000 ms");
  }

  @Test
  void closeSettlesAllPendingWork() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(2);
    CountDownLatch rejected = new CountDownLatch(1);
    List<Promise<?>> pending =
        List.of(
            runtime.offload(
                () -> {
                  started.countDown();
                  rejected.await();
                  return 0;
                }),
            runtime.timers().sleep(ms(600_000)),
            runtime.timers().inSlices(ms(1), () -> true),
            runtime.from(new CompletableFuture<>()),
            runtime.deferred().promise().timeout(ms(600_000)),
            runtime.spawn(
                () -> {
                  started.countDown();
                  runtime.timers().sleepSync(ms(600_000));
                  return 0;
                }));
    pending.getFirst().whenSettled((value, error) -> rejected.countDown());
    started.await();
    runtime.close();
    pending.forEach(promise -> assertRejects(promise, "ERR_RUNTIME_CLOSED"));
    assertRejects(runtime.timers().sleep(ms(1)), "ERR_RUNTIME_CLOSED");
    assertThatThrownBy(() -> runtime.run(() -> {})).hasMessageStartingWith("ERR_RUNTIME_CLOSED");
  }

  @Test
  void closeFromACallbackEndsTheRunEvenAmidEndlessChains() {
    runtime.onExit(() -> seen.add("exit"));
    runtime.run(
        () -> {
          runtime.timers().setInterval(() -> {}, ms(1));
          forEver(runtime.timers()::nextTick);
          forEver(runtime.timers()::queueMicrotask);
          Promise.repeatWhile(() -> Promise.resolve(true));
          runtime.close();
        });
    assertThat(seen).containsExactly("exit");
  }

  private static void forEver(Executor schedule) {
    schedule.execute(() -> forEver(schedule));
  }

  @Test
  void closeLeavesNoThread() {
    List<Thread> used =
        List.of(
            inRoot(() -> Promise.resolve(Thread.currentThread())),
            runtime.timers().sleep(ms(1)).then(slept -> Thread.currentThread()).await(),
            runtime.offload(Thread::currentThread).await(),
            runtime.compute(Thread::currentThread).await(),
            runtime.spawn(Thread::currentThread).await());
    runtime.close();
    eventually("these have ended: " + used, () -> used.stream().noneMatch(Thread::isAlive));
  }

  @Test
  void runtimesShareNothing() {
    try (AsyncRuntime other = AsyncRuntime.create(RUNTIME)) {
      boolean home = inRoot(() -> other.offload(() -> 1).then(n -> runtime.root().isCurrent()));
      assertThat(home).isTrue();
    }
    assertThat(runtime.offload(() -> 2).await()).isEqualTo(2);
  }
}
