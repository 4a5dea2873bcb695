package io.triloop.bench.compare;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.process.Cpus;
import io.triloop.bench.process.Pauses;
import io.triloop.bench.process.Sample;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Who gets the blame for a second of 1,000 requests with a target of 10 ms, on a core each. */
class MeasurementTest {
  private static final long MILLI = 1_000_000;

  @AutoClose private final Cleanup cleanup = new Cleanup();
  private final Histogram latency = thousandOf(MILLI);
  private final Histogram sendLag = thousandOf(0);
  private Schedule schedule = Schedule.open(1000, ofSeconds(1));
  private double generatorBusy = 0.3;
  private Sample server = used(500, 0);
  private Sample backend;
  private long stolenNanos;

  @Test
  void aServerWithRoomMeetsTheTarget() throws IOException {
    assertThat(measured().meetsTarget()).isTrue();
    assertThat(measured().limitedBy()).isNull();
    assertThat(measured().cpuMicrosPerRequest()).isEqualTo(500);
  }

  @Test
  void aSlowTailMisses() throws IOException {
    latency.recordValueWithCount(11 * MILLI, 20);

    assertThat(measured().meetsTarget()).isFalse();
    assertThat(measured().limitedBy()).isNull();
  }

  @Test
  void aSaturatedGeneratorOrBackendIsFlagged() throws IOException {
    generatorBusy = 0.95;
    assertThat(measured().toStep(Step.Kind.CURVE).flags()).containsExactly(Flags.GENERATOR_LIMITED);

    generatorBusy = 0.3;
    backend = used(650, 0);
    assertThat(measured().limitedBy()).isEqualTo(Flags.BACKEND_LIMITED);
  }

  @Test
  void oneLongPauseOfTheGeneratorIsFlaggedUnlessTheServerWasOverloadedAnyway() throws IOException {
    sendLag.recordValue(100 * MILLI);
    assertThat(measured().limitedBy()).isEqualTo(Flags.GENERATOR_LIMITED);

    server = used(1200, 0);
    assertThat(measured().limitedBy()).isNull();
  }

  @Test
  void workPutOffUntilAfterTheLoadCountsAgainstCapacityAndPeak() throws IOException {
    server = used(2000, 0);
    assertThat(measured().meetsTarget()).isFalse();

    schedule = Schedule.closed(ofSeconds(1));
    assertThat(measured().toStep(Step.Kind.PEAK).achievedRate()).isEqualTo(500);
  }

  @Test
  void compilingIsNoticedAndIsNotTheRequestsWork() throws IOException {
    assertThat(measured().recompiled()).isFalse();

    server = used(1100, 300);
    assertThat(measured().recompiled()).isTrue();
    assertThat(measured().meetsTarget()).isTrue();
  }

  @Test
  void aPauseIsTheMachinesUnlessTheCollectorExplainsIt() throws IOException {
    assertThat(measured().machinePaused()).isFalse();

    Map<String, Double> paused = Map.of(Pauses.COUNTER, 100.0);
    server = new Sample(1000 * MILLI, 0, 0, null, 0, 0, paused);
    assertThat(measured().machinePaused()).isTrue();

    server = new Sample(1000 * MILLI, 0, 0, null, 0, 100, paused);
    assertThat(measured().machinePaused()).isFalse();
  }

  @Test
  void stolenTimeStandsInWhereAServerCannotCountItsPauses() throws IOException {
    stolenNanos = 100 * MILLI;
    assertThat(measured().machinePaused()).isTrue();

    server = new Sample(1000 * MILLI, 0, 0, null, 0, 0, Map.of(Pauses.COUNTER, 0.0));
    assertThat(measured().machinePaused()).isFalse();
  }

  private Measurement measured() throws IOException {
    var cpus = new Cpus.Split(1, List.of(0), List.of(1), true);
    var fixture = new Fixture(Variant.only().within(ofMillis(10)), cpus, cleanup, Map.of());
    var effort = new LoadResult.Effort(ofSeconds(1), generatorBusy, sendLag);
    var load =
        new LoadResult(
            schedule,
            latency,
            Map.of("all", latency),
            Map.of(),
            null,
            1000,
            true,
            effort,
            List.of());
    return new Measurement(fixture, load, server, backend, stolenNanos);
  }

  private static Sample used(long cpuMillis, long jitMillis) {
    return new Sample(1000 * MILLI, cpuMillis * MILLI, 0, null, jitMillis, 0, Map.of());
  }

  private static Histogram thousandOf(long nanos) {
    Histogram histogram = new Histogram(3);
    histogram.recordValueWithCount(nanos, 1000);
    return histogram;
  }
}
