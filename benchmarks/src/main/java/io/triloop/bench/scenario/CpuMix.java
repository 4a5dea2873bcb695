package io.triloop.bench.scenario;

import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Burn;
import io.triloop.reports.result.Metric;
import java.time.Duration;
import java.util.List;

/** A few costly requests among many cheap ones. The costly ones must return their checksum. */
final class CpuMix implements Scenario {
  /** 2 to 5 ms, depending on the processor. */
  private static final int ROUNDS = 2_500_000;

  private static final Duration HEAVY_TARGET = Duration.ofMillis(60);

  @Override
  public String name() {
    return "cpu-mix";
  }

  @Override
  public String question() {
    return "1% of requests burn CPU: what happens to the others, run inline, in slices, or offloaded?";
  }

  @Override
  public List<Variant> variants() {
    String checksum = Integer.toString(Burn.run(Burn.SEED, ROUNDS));
    return List.of(
        variant("inline", checksum),
        variant("sliced", checksum),
        variant("offloaded", checksum).within(Plaintext.TARGET).alsoOn("node").inQuick(),
        variant("multi-core", "inline", checksum)
            .within(Plaintext.TARGET)
            .onManyCores()
            .alsoOn("loop-cluster"));
  }

  private static Variant variant(String mode, String checksum) {
    return variant(mode, mode, checksum);
  }

  private static Variant variant(String name, String mode, String checksum) {
    Request light = Plaintext.REQUEST.named("light").weighing(99);
    Request heavy =
        Request.get("/cpu?mode=" + mode + "&rounds=" + ROUNDS).named("heavy").expecting(checksum);
    return Variant.named(name)
        .sending(Traffic.http(light, heavy).withConnections(256))
        .allowing("heavy", HEAVY_TARGET)
        .parameter("heavy work", ROUNDS + " rounds of xorshift, " + mode)
        .at(6_000);
  }

  @Override
  public void check(TrialRun trial) {
    double p99 = LoadResult.millis(trial.common().latency(), 99);
    trial
        .result()
        .metric(new Metric("p99 of the other requests", p99, "ms", Metric.Better.LOWER, true));
  }
}
