package io.triloop.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Promise;
import io.triloop.contract.Contract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.LogRecord;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest extends Contract {
  private LoopRuntime loop;

  @BeforeEach
  void useALoop() {
    runtime.close();
    loop = new LoopRuntime();
    runtime = loop;
  }

  private void stall(long millis) {
    loop.timers().sleepSync(ms(millis));
  }

  @Test
  void aStallShowsInTheDelayHistogramWithTheSamplesThatItSwallowed() {
    try (LoopMonitor monitor = loop.monitor(ms(2))) {
      loop.run(
          () -> {
            stall(60);
            loop.timers().sleep(ms(5));
          });
      assertThat(monitor.delay().getMaxValue()).isGreaterThan(ms(55).toNanos());
      assertThat(monitor.delay().getTotalCount()).isGreaterThan(25);
      monitor.reset();
      assertThat(monitor.delay().getTotalCount()).isZero();
    }
  }

  @Test
  void timeBetweenRunsIsNoDelay() {
    ManualClock clock = new ManualClock();
    try (LoopRuntime paused = new LoopRuntime(clock);
        LoopMonitor monitor = paused.monitor(ms(10))) {
      paused.run(() -> paused.timers().sleep(ms(25)));
      Thread thread = paused.loops().getFirst().thread;
      eventually("the loop rests", () -> thread.getState() == Thread.State.WAITING);
      paused.root().post(() -> clock.advance(ms(1000)));
      eventually("time has passed", () -> clock.elapsed().toMillis() > 1000);
      paused.run(() -> paused.timers().sleep(ms(25)));
      assertThat(monitor.delay().getTotalCount()).isPositive();
      assertThat(monitor.delay().getMaxValue()).isZero();
    }
  }

  @Test
  void utilizationTellsABusyLoopFromASleepingOne() {
    try (LoopMonitor monitor = loop.monitor(ms(1000))) {
      eventually("the loop is seen to sleep", () -> monitor.utilization() < 0.2);
      double busy =
          inRoot(
              () -> {
                monitor.reset();
                stall(20);
                return Promise.resolve(monitor.utilization());
              });
      assertThat(busy).isEqualTo(1);
    }
  }

  @Test
  void theWatchdogLogsTheStackOfABlockingCallbackOnce() {
    loop.run(() -> loop.timers().setImmediate(this::blockUntilReported));
    LogRecord entry = logged.removeFirst();
    assertThat(entry.getMessage()).startsWith("A callback has blocked triloop-loop-0 for ");
    assertThat(entry.getThrown().getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("blockUntilReported"));
  }

  private void blockUntilReported() {
    var watchdog = loop.watchdog(ms(10));
    eventually("the watchdog barks", () -> !logged.isEmpty());
    stall(30);
    watchdog.cancel();
  }

  @Test
  void theWatchdogIgnoresASleepingLoopAndEndsWithTheRuntime() {
    loop.run(() -> {});
    loop.watchdog(ms(400));
    loop.run(() -> loop.timers().sleep(ms(600)));
    loop.close();
    assertThat(logged).isEmpty();
    eventually(
        "the watchdog has ended",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("triloop-watchdog")));
  }

  @Test
  void flightRecorderGetsCallbacksAndPoolJobs(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("io.triloop.Callback").withThreshold(ms(10));
      recording.enable("io.triloop.PoolJob").withThreshold(ms(10));
      recording.start();
      loop.run(
          () -> {
            loop.timers().setImmediate(() -> stall(15));
            loop.offload(
                () -> {
                  stall(15);
                  return 0;
                });
          });
      loop.close();
      recording.dump(file);
    }
    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertThat(events)
        .anyMatch(event -> event.hasField("phase") && event.getString("phase").equals("check"))
        .anyMatch(event -> event.getEventType().getName().equals("io.triloop.PoolJob"));
  }
}
