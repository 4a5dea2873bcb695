package io.triloop.loop;

import static io.triloop.contract.Contract.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Timers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The rows of the table in docs/api.md that hold on the loop alone. */
class PhasesTest {
  private final ManualClock clock = new ManualClock();
  @AutoClose private final LoopRuntime runtime = new LoopRuntime(clock);
  private final Timers timers = runtime.timers();
  private final List<String> seen = new ArrayList<>();

  private Runnable note(String name) {
    return () -> seen.add(name);
  }

  @Test
  void aTurnVisitsThePhasesInNodesOrder() {
    EventLoop loop = runtime.loops().getFirst();
    runtime.run(
        () -> {
          timers.setTimeout(note("overdue timer"), ms(1));
          timers.setTimeout(note("timers"), ms(2));
          loop.queueClose(note("close"));
          timers.setImmediate(note("check"));
          timers.setImmediate(() -> clock.advance(ms(1)));
          runtime.root().execute(note("poll"));
          runtime.onPrepare(note("prepare")).unref();
          runtime.onIdle(note("idle")).unref();
          loop.queuePending(note("pending"));
          clock.advance(ms(1));
        });
    assertThat(String.join(", ", seen))
        .isEqualTo("overdue timer, pending, idle, prepare, poll, check, close, timers");
  }

  @Test
  void anIdleHookKeepsTheLoopAliveAndAwakeUntilItIsCancelled() {
    PhaseHook[] idle = new PhaseHook[1];
    runtime.run(
        () -> {
          timers.setTimeout(note("timer"), ms(10)).unref();
          idle[0] =
              runtime.onIdle(
                  () -> {
                    seen.add("idle");
                    if (seen.size() == 3) {
                      idle[0].cancel();
                    }
                  });
        });
    assertThat(seen).containsExactly("idle", "idle", "idle");
    assertThat(clock.elapsed()).isZero();
  }

  @Test
  void aPrepareHookLetsTheLoopSleep() {
    runtime.run(() -> timers.setTimeout(runtime.onPrepare(note("prepare"))::cancel, ms(60_000)));
    assertThat(seen).isNotEmpty();
    assertThat(clock.elapsed()).isEqualTo(ms(60_000));
  }

  @Test
  void afterIoAnImmediateBeatsAnOverdueTimer() {
    runtime.run(
        () ->
            runtime
                .offload(() -> 0)
                .thenRun(
                    () -> {
                      timers.setTimeout(note("timer"), ms(1));
                      timers.setImmediate(note("immediate"));
                      clock.advance(ms(5));
                    }));
    assertThat(seen).containsExactly("immediate", "timer");
  }

  @Test
  void overdueTimersFireAListAtATime() {
    runtime.run(
        () -> {
          timers.setTimeout(note("due at 20"), ms(20));
          timers.setTimeout(note("due at 30"), ms(30));
          clock.advance(ms(15));
          timers.setTimeout(note("due at 35"), ms(20));
          clock.advance(ms(30));
        });
    assertThat(seen).containsExactly("due at 20", "due at 35", "due at 30");
  }

  @Test
  void aChainOfTicksStarvesEveryPhase() {
    runtime.run(
        () -> {
          timers.setTimeout(note("timer"), ms(1));
          tick(10_000);
        });
    assertThat(seen).containsExactly("last tick", "timer");
  }

  private void tick(int left) {
    clock.advance(ms(1));
    timers.nextTick(left == 0 ? note("last tick") : () -> tick(left - 1));
  }

  @Test
  void anImmediateSetInTheCheckPhaseWaitsForTheTimers() {
    runtime.run(
        () ->
            timers.setImmediate(
                () -> {
                  timers.setImmediate(note("immediate"));
                  timers.setTimeout(note("timer"), ms(1));
                  clock.advance(ms(1));
                }));
    assertThat(seen).containsExactly("timer", "immediate");
  }
}
