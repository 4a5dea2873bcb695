package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Context;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Timers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rows of the table in docs/api.md that hold on every runtime. */
class OrderingContractTest extends Contract {
  private final List<String> seen = new ArrayList<>();
  private Timers timers;
  private int unguarded;

  @BeforeEach
  void findTimers() {
    timers = runtime.timers();
  }

  private Runnable note(String name) {
    return () -> seen.add(name);
  }

  @Test
  void callbacksOfOneContextNeverOverlap() {
    Runnable increment =
        () -> {
          int before = unguarded;
          Thread.onSpinWait();
          unguarded = before + 1;
        };
    runtime.run(
        () -> {
          for (int i = 0; i < 500; i++) {
            timers.setTimeout(increment, ms(1));
            timers.setImmediate(increment);
            runtime.offload(() -> 0).thenRun(increment::run);
            runtime.compute(
                () -> {
                  runtime.root().execute(increment);
                  return 0;
                });
          }
        });
    assertThat(unguarded).isEqualTo(2000);
  }

  @Test
  void aCallbackRunsInTheContextThatRegisteredIt() {
    Deferred<String> shared = runtime.deferred();
    Promise<Boolean> fromOutside = shared.promise().then(value -> runtime.root().isCurrent());
    Promise<List<Boolean>> fromTask =
        runtime.spawn(
            () -> {
              Context own = Context.current();
              assertThat(own).isNotSameAs(runtime.root());
              var checks =
                  List.of(
                      shared.promise().then(value -> own.isCurrent()),
                      timers.sleep(ms(1)).then(slept -> own.isCurrent()),
                      runtime.offload(own::isCurrent).then(inside -> !inside && own.isCurrent()));
              shared.resolve("go");
              return Promise.all(checks).await();
            });
    assertThat(fromTask.await()).containsExactly(true, true, true);
    assertThat(fromOutside.await()).isTrue();
  }

  @Test
  void tasksFromOneThreadRunInOrder() {
    List<String> sent = IntStream.range(0, 5000).mapToObj(String::valueOf).toList();
    sent.forEach(name -> runtime.root().execute(note(name)));
    runtime.run(() -> {});
    assertThat(seen).isEqualTo(sent);
  }

  @Test
  void ticksThenMicrotasksDrainAfterEveryCallback() {
    runtime.run(
        () -> {
          timers.setImmediate(
              () -> {
                timers.queueMicrotask(
                    () -> {
                      timers.nextTick(note("tick of a microtask"));
                      timers.queueMicrotask(note("microtask 2"));
                    });
                Promise.resolve("then").thenAccept(seen::add);
                timers.nextTick(() -> timers.nextTick(note("tick of a tick")));
              });
          timers.setImmediate(note("next callback"));
        });
    assertThat(seen)
        .containsExactly(
            "tick of a tick", "then", "microtask 2", "tick of a microtask", "next callback");
  }

  @Test
  void promisesTakeEcmaScriptsHops() {
    runtime.run(
        () -> {
          Promise.done().thenCompose(x -> Promise.resolve("adopted")).thenAccept(seen::add);
          Promise.resolve("finally").finallyDo(() -> {}).thenAccept(seen::add);
          Promise<?> hop = Promise.done();
          for (String name : List.of("1", "2", "3", "4")) {
            hop = hop.thenRun(() -> seen.add(name));
          }
        });
    assertThat(seen).containsExactly("1", "2", "3", "adopted", "finally", "4");
  }

  @Test
  void immediatesRunInOrderAndNestedOnesGoLast() {
    runtime.run(
        () -> {
          timers.setImmediate(() -> timers.setImmediate(note("nested")));
          timers.setImmediate(note("a"));
          timers.setImmediate(note("b"));
        });
    assertThat(seen).containsExactly("a", "b", "nested");
  }

  @Test
  void timersOfOneDelayFireInOrder() {
    List<String> set = IntStream.range(0, 200).mapToObj(String::valueOf).toList();
    runtime.run(() -> set.forEach(name -> timers.setTimeout(note(name), ms(2))));
    assertThat(seen).isEqualTo(set);
  }

  @Test
  void aTimerNeverFiresEarly() {
    List<Long> spare = new ArrayList<>();
    runtime.run(
        () -> {
          for (int delay = 1; delay <= 12; delay++) {
            long due = System.nanoTime() + ms(delay).toNanos();
            timers.setTimeout(() -> spare.add(System.nanoTime() - due), ms(delay));
          }
        });
    assertThat(spare).hasSize(12).allMatch(nanos -> nanos >= 0);
  }

  @Test
  void aChainOfImmediatesStarvesNeitherTimersNorIo() {
    runtime.run(
        () -> {
          timers.setTimeout(note("timer"), ms(2));
          runtime.offload(() -> "offload").thenAccept(seen::add);
          spinUntilSeen(2);
        });
    assertThat(seen).containsExactlyInAnyOrder("timer", "offload");
  }

  private void spinUntilSeen(int count) {
    if (seen.size() < count) {
      timers.setImmediate(() -> spinUntilSeen(count));
    }
  }
}
