package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.result.Series;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A new process, under full load from its first response on. */
final class ColdStart implements Scenario {
  private static final Duration STEP = Duration.ofMillis(250);
  private static final double STEADY_SHARE = 0.9;

  @Override
  public String name() {
    return "cold-start";
  }

  @Override
  public String question() {
    return "How long is it to the first response, and to steady speed?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(Traffic.http(Plaintext.REQUEST).withConnections(64))
            .note(
                "Times count from the launch of the process, so they include the JVM and the command line, which are the same for all.")
            .note(
                "Speed is steady on reaching 90% of the median of the run's last quarter, in a closed loop."));
  }

  @Override
  public void prepare(Fixture fixture) {
    fixture.changeLaunch(
        (contender, launch) ->
            launch.withJvmOptions(
                options ->
                    options.stream()
                        .filter(option -> !option.contains("AlwaysPreTouch"))
                        .toList()));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    LoadResult first =
        trial
            .connect(Traffic.http(Plaintext.REQUEST).withConnections(1))
            .run(Schedule.open(1000, Duration.ofMillis(1)));
    double firstResponse = (System.nanoTime() - trial.server().launchedAt()) / 1e9;
    LoadResult load = trial.run(Schedule.closed(length(trial.profile())), STEP).load();
    Series speed = Timeline.throughput("Throughput after the first response", load);
    List<Double> values = speed.values();
    List<Double> late =
        values.subList(values.size() * 3 / 4, values.size()).stream().sorted().toList();
    double steady = late.get(late.size() / 2);
    int reached = 0;
    while (values.get(reached) < STEADY_SHARE * steady) {
      reached++;
    }
    trial
        .result()
        .metric(new Metric("Time to first response", firstResponse, "s", Better.LOWER, true))
        .metric(
            new Metric(
                "Time to steady speed",
                firstResponse + speed.seconds().get(reached),
                "s",
                Better.LOWER,
                true))
        .metric(new Metric("Steady speed", steady, "req/s", Better.HIGHER, false))
        .series(speed)
        .check(
            "The first response was right",
            first.failed() == 0,
            first.completed() + " of " + first.scheduled());
    trial.checkResponses(load);
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return length(profile);
  }

  private static Duration length(Profile profile) {
    return Duration.ofSeconds(profile.verdicts() ? 12 : 2);
  }
}
