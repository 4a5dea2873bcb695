package io.triloop.bench.scenario;

import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadGenerator;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.result.Trial.Memory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Connections that have each served a request, and are then kept alive. */
final class Idle implements Scenario {
  private static final int CONNECTIONS = 10_000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @Override
  public String name() {
    return "idle";
  }

  @Override
  public String question() {
    return "How much memory does a connection take, with 10,000 held open?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(
                Traffic.http(Plaintext.REQUEST).withConnections(CONNECTIONS).withTimeout(PATIENCE))
            .parameter("connections", CONNECTIONS)
            .note(
                "Memory outside the heap is the growth of the resident set, which holds the stacks of platform threads. The kernel's socket buffers are not counted.")
            .alsoOn("threads"));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    // Compiled code has smaller frames, which is what a parked virtual thread keeps.
    try (LoadGenerator few = trial.connect(Traffic.http(Plaintext.REQUEST).withConnections(16))) {
      few.run(Schedule.closed(trial.profile().minWarmUp()));
    }
    Footprint before = Footprint.of(trial.server().memory());
    // Connections take turns, so this is one request on each.
    LoadResult load = trial.run(Schedule.open(CONNECTIONS, Duration.ofSeconds(1))).load();
    Memory memory = trial.server().memory();
    Footprint growth = Footprint.of(memory).since(before);
    long open = Math.round(trial.server().sample().counter("connections"));
    trial
        .result()
        .memory(memory)
        .metric(
            new Metric(
                "Heap per idle connection",
                (double) growth.heap() / CONNECTIONS,
                "B",
                Better.LOWER,
                true))
        .metric(
            new Metric(
                "Other memory per idle connection",
                (double) Math.max(0, growth.resident()) / CONNECTIONS,
                "B",
                Better.LOWER,
                false))
        .check(
            "The connections were used and held open",
            open >= CONNECTIONS && load.completed() >= CONNECTIONS && load.failed() == 0,
            open
                + " open, after "
                + load.completed()
                + " responses and "
                + load.failed()
                + " failures");
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return profile.minWarmUp().plusSeconds(2);
  }
}
