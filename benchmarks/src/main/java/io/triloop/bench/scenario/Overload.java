package io.triloop.bench.scenario;

import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Failure;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.LoadResult.Interval;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Twice a server's own peak, then half of it. Requests are costly and clients many, so that the
 * queue builds up in the server and not in the generator.
 */
final class Overload implements Scenario {
  private static final int WAIT_MS = 10;

  /** About 250 µs on a server core of 2025. */
  private static final int ROUNDS = 125_000;

  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final Duration STEP = Duration.ofMillis(100);
  private static final int FIRST_ATTEMPTS = 30;
  private static final int PEAK_CLIENTS = 256;
  private static final int RECOVERED_P99_MS = 100;

  @Override
  public String name() {
    return "overload";
  }

  @Override
  public String question() {
    return "Twice capacity, then half: what breaks, and how long is recovery?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(
                Traffic.http(Work.request(WAIT_MS, ROUNDS))
                    .withConnections(8192)
                    .withTimeout(PATIENCE))
            .parameter(
                "each request", "waits " + WAIT_MS + "ms, then " + ROUNDS + " rounds of xorshift")
            .parameter("clients give up after", PATIENCE.toSeconds() + "s")
            .note(
                "Each server gets twice, then half, its own closed-loop peak. It has recovered once no request fails and p99 stays under "
                    + RECOVERED_P99_MS
                    + " ms.")
            .at(1_000));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    // A cold server can take longer to accept the connections than clients wait.
    long answered = 0;
    for (int attempt = 0; attempt < FIRST_ATTEMPTS && answered == 0; attempt++) {
      answered = trial.run(Schedule.closed(1, STEP)).load().completed();
    }
    // Everything hangs on the peak, so take it once more, warm and over longer than a slice.
    double peak =
        Math.max(
            trial.warmUp(), trial.run(Schedule.closed(PEAK_CLIENTS, PATIENCE)).load().throughput());
    Duration surge = surge(trial.profile());
    Duration calm = surge.plus(PATIENCE.multipliedBy(3));
    LoadResult load = trial.run(Schedule.open(2 * peak, surge).then(peak / 2, calm), STEP).load();
    long served = 0;
    double worstP99 = 0;
    Duration lastTrouble = surge;
    for (Interval interval : load.series()) {
      if (interval.start().compareTo(surge) < 0) {
        served += interval.completed();
      }
      if (interval.failed() > 0 || interval.p99Ms() > RECOVERED_P99_MS) {
        lastTrouble = interval.start().plus(interval.length());
      }
      worstP99 = Math.max(worstP99, interval.p99Ms());
    }
    if (lastTrouble.compareTo(load.schedule().duration()) >= 0) {
      trial.result().flag("never-recovered");
    }
    double recovery = Math.max(STEP.toMillis(), lastTrouble.minus(surge).toMillis()) / 1e3;
    trial
        .result()
        .metric(
            new Metric(
                "Goodput in overload",
                served * 1e3 / surge.toMillis(),
                "req/s",
                Better.HIGHER,
                true))
        .metric(new Metric("Recovery time", recovery, "s", Better.LOWER, true))
        .metric(
            share(
                "Requests that timed out",
                load.failed(Failure.TIMED_OUT) + load.failed(Failure.UNSENT),
                load))
        .metric(
            share(
                "Requests refused or cut off",
                load.failed(Failure.REFUSED) + load.failed(Failure.CLOSED),
                load))
        .series(Timeline.throughput("Goodput", load))
        .series(Timeline.of("Latency p99", "ms", load, Interval::p99Ms))
        .memory(trial.server().memory())
        .check(
            "The server was overloaded",
            worstP99 > RECOVERED_P99_MS,
            "p99 reached " + worstP99 + " ms");
    trial.checkResponses(load);
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return profile
        .typicalWarmUp()
        .plus(surge(profile).multipliedBy(2))
        .plus(PATIENCE.multipliedBy(5));
  }

  private static Duration surge(Profile profile) {
    return Duration.ofSeconds(profile.verdicts() ? 3 : 1);
  }

  private static Metric share(String name, long requests, LoadResult load) {
    return new Metric(name, 100.0 * requests / load.scheduled(), "%", Better.LOWER, false);
  }
}
