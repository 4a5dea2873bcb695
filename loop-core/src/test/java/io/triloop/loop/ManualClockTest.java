package io.triloop.loop;

import static io.triloop.contract.Contract.assertRejects;
import static io.triloop.contract.Contract.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ManualClockTest {
  private final ManualClock clock = new ManualClock();
  @AutoClose private final LoopRuntime runtime = new LoopRuntime(clock);
  private final Timers timers = runtime.timers();
  private final List<Long> times = new ArrayList<>();

  private void noteTime() {
    times.add(clock.elapsed().toMillis());
  }

  @Test
  void advancingFiresEachTimerAtItsOwnTime() {
    timers.setInterval(this::noteTime, ms(100));
    timers.setTimeout(() -> timers.setTimeout(this::noteTime, ms(20)), ms(130));
    clock.advance(ms(99));
    assertThat(times).isEmpty();
    clock.advance(ms(201));
    assertThat(times).containsExactly(100L, 150L, 200L, 300L);
    assertThat(clock.elapsed()).isEqualTo(ms(300));
  }

  @Test
  void aRunJumpsToEachTimerAndHonoursADelayThatNodeWouldNot() {
    Duration year = Duration.ofDays(365);
    runtime.run(() -> timers.setTimeout(this::noteTime, year));
    assertThat(times).containsExactly(year.toMillis());
  }

  @Test
  void aRunNeverJumpsWhileThePoolWorks() {
    runtime.run(
        () -> {
          int[] left = {200};
          Promise.repeatWhile(() -> runtime.offload(() -> --left[0] > 0))
              .timeout(ms(1))
              .thenCompose(done -> timers.sleep(ms(5)))
              .thenRun(this::noteTime);
        });
    assertThat(times).containsExactly(5L);
  }

  @Test
  void advancingTimesOutAJobThatIsStuck() {
    CountDownLatch release = new CountDownLatch(1);
    Promise<Integer> stuck =
        runtime.offload(
            () -> {
              release.await();
              return 0;
            });
    Promise<Integer> limited = stuck.timeout(ms(1000));
    clock.advance(ms(1000));
    assertRejects(limited, "ETIMEDOUT");
    release.countDown();
  }

  @Test
  void itStillAdvancesAfterARun() {
    runtime.run(() -> timers.setTimeout(this::noteTime, ms(10)).unref());
    clock.advance(ms(15));
    assertThat(times).containsExactly(10L);
  }

  @Test
  void misuseIsRefused() {
    assertThatThrownBy(() -> clock.advance(ms(-1))).hasMessageContaining("cannot go back");
    assertThatThrownBy(() -> new LoopRuntime(clock)).hasMessageContaining("another runtime");
    assertThatThrownBy(
            () -> new LoopRuntime(RuntimeOptions.DEFAULTS.withLoops(2), new ManualClock()))
        .hasMessageContaining("cluster");
  }
}
