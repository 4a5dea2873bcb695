package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.Immediate;
import io.triloop.Promise;
import io.triloop.Timeout;
import io.triloop.Timers;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimersContractTest extends Contract {
  private final List<String> seen = new ArrayList<>();
  private Timers timers;
  private Timeout timer;
  private Immediate immediate;
  private int count;

  @BeforeEach
  void findTimers() {
    timers = runtime.timers();
  }

  @Test
  void aClearedCallbackNeverRunsEvenIfItIsAlreadyDue() {
    runtime.run(
        () -> {
          timers.setTimeout(() -> timers.clearTimeout(timer), ms(1));
          timer = timers.setTimeout(() -> seen.add("timeout"), ms(1));
          timers.setImmediate(() -> timers.clearImmediate(immediate));
          immediate = timers.setImmediate(() -> seen.add("immediate"));
          Thread.sleep(3);
        });
    assertThat(seen).isEmpty();
  }

  @Test
  void anIntervalRepeatsUntilItIsCleared() {
    Runnable tick =
        () -> {
          if (++count == 3) {
            timers.clearInterval(timer);
          }
        };
    runtime.run(() -> timer = timers.setInterval(tick, ms(1)));
    assertThat(count).isEqualTo(3);
  }

  @Test
  void anIntervalNeverCatchesUp() {
    List<Long> starts = new ArrayList<>();
    Runnable tick =
        () -> {
          starts.add(System.nanoTime());
          if (starts.size() == 1) {
            timers.sleepSync(ms(30));
            starts.add(System.nanoTime());
          } else if (starts.size() == 5) {
            timer.cancel();
          }
        };
    runtime.run(() -> timer = timers.setInterval(tick, ms(5)));
    assertThat(starts.get(4) - starts.get(1)).isGreaterThanOrEqualTo(ms(10).toNanos());
  }

  @Test
  void refreshStartsTheDelayAgainEvenAfterFiringButNotAfterClearing() {
    long[] refreshedAt = new long[1];
    runtime.run(
        () -> {
          timer = timers.setTimeout(() -> refreshedAt[0] -= System.nanoTime(), ms(5));
          Thread.sleep(6);
          refreshedAt[0] = System.nanoTime();
          timer.refresh();
        });
    assertThat(-refreshedAt[0]).isGreaterThanOrEqualTo(ms(5).toNanos());

    runtime.run(() -> timer = timers.setTimeout(() -> count++, ms(1)));
    runtime.run(timer::refresh);
    timer.cancel();
    runtime.run(timer::refresh);
    assertThat(count).isEqualTo(2);
  }

  @Test
  void oddDelaysAreHonoured() {
    runtime.run(
        () -> {
          for (Duration delay : List.of(Duration.ZERO, ms(-5), Duration.ofNanos(1))) {
            timers.setTimeout(() -> count++, delay);
          }
          timers.setTimeout(() -> seen.add("25 days"), ms(1L << 31)).unref();
          timers.setTimeout(() -> seen.add("never"), ChronoUnit.FOREVER.getDuration()).unref();
          timers.sleep(ms(10));
        });
    assertThat(count).isEqualTo(3);
    assertThat(seen).isEmpty();
  }

  @Test
  void anOutsideThreadMaySetAndClear() {
    timers.setTimeout(() -> seen.add("cleared"), ms(600_000)).cancel();
    timers.setTimeout(() -> seen.add("in root " + runtime.root().isCurrent()), ms(1));
    runtime.run(() -> {});
    assertThat(seen).containsExactly("in root true");
  }

  @Test
  void anUnreferencedTimerFiresOnlyWhileOtherWorkIsLeft() {
    runtime.run(
        () -> {
          Timeout keeper = timers.setTimeout(() -> {}, ms(600_000));
          timers.setTimeout(keeper::cancel, ms(1)).unref();
        });
    runtime.run(() -> timers.setTimeout(() -> seen.add("ref"), ms(5)).unref().ref().ref());
    runtime.run(() -> timers.setInterval(() -> seen.add("unref"), ms(600_000)).unref().unref());
    assertThat(seen).containsExactly("ref");
  }

  @Test
  void anUnreferencedTimerWaitsBetweenRuns() throws InterruptedException {
    AtomicBoolean fired = new AtomicBoolean();
    runtime.run(
        () -> {
          timer = timers.setTimeout(() -> fired.set(true), ms(40)).unref();
          runtime.spawn(() -> 0);
        });
    boolean firedInTheRun = fired.get(); // Only if this machine stalled for the whole delay.
    Thread.sleep(60);
    assertThat(fired.get()).isEqualTo(firedInTheRun);
    runtime.run(timer::ref);
    assertThat(fired).isTrue();
  }

  @Test
  void slicedWorkLetsTimersRun() {
    runtime.run(
        () -> {
          timers.inSlices(ms(1), seen::isEmpty).thenRun(() -> seen.add("done"));
          timers.setTimeout(() -> seen.add("timer"), ms(5));
        });
    assertThat(seen).containsExactly("timer", "done");
  }

  @Test
  void slicedWorkStopsOnAnAbortOrAnError() {
    AbortController controller = new AbortController();
    Promise<Void> endless = timers.inSlices(ms(1), () -> true, controller.signal());
    timers.setTimeout(controller::abort, ms(3));
    assertRejects(endless, "ABORT_ERR");
    assertThatThrownBy(timers.inSlices(ms(1), () -> seen.getFirst().isEmpty())::await)
        .isInstanceOf(java.util.NoSuchElementException.class);
  }
}
