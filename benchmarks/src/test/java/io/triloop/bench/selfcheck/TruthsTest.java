package io.triloop.bench.selfcheck;

import static io.triloop.bench.selfcheck.SelfCheck.BASE;
import static io.triloop.bench.selfcheck.SelfCheck.COSTLIER;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class TruthsTest {
  @Test
  void trueFiguresPass() {
    assertThat(Truths.check(result(1.2, 1.0, 905))).hasSize(8).allMatch(Finding::passed);
  }

  @Test
  void eachFalseFigureFailsItsOwnFindings() {
    assertThat(failures(result(1.0, 1.0, 905)))
        .hasSize(2)
        .allMatch(truth -> truth.startsWith("20%"));
    assertThat(failures(result(1.2, 1.1, 905)))
        .hasSize(2)
        .allMatch(truth -> truth.startsWith("the same"));
    assertThat(failures(result(1.2, 1.0, 1))).containsExactly("a stall of 1 s in 10 s");
  }

  @Test
  void missingFiguresFail() {
    assertThat(Truths.check()).hasSize(8).noneMatch(Finding::passed);
  }

  private static List<String> failures(Result result) {
    return Truths.check(result).stream().filter(one -> !one.passed()).map(Finding::truth).toList();
  }

  private static Result result(double costlier, double again, double stallMs) {
    List<Trial> trials = new ArrayList<>();
    trials.add(trial("delay", BASE, 1, 1, 20.3).build());
    trials.add(trial("stall", BASE, 1, 1, stallMs).build());
    trials.add(trial("saturated", BASE, 1, 1, 1).capacity(1, Flags.GENERATOR_LIMITED).build());
    Map<String, Double> costs = Map.of(BASE, 1.0, COSTLIER, costlier, BASE + "-again", again);
    for (int round = 1; round <= 3; round++) {
      for (Map.Entry<String, Double> cost : costs.entrySet()) {
        double noisy = cost.getValue() * (cost.getKey().equals(BASE) ? 0.998 + round / 1000.0 : 1);
        trials.add(
            trial("cpu", cost.getKey(), round, noisy, 1).capacity(1000 / noisy, null).build());
      }
    }
    return new Result(
        new Run("self-check", true, 3, 0, "", "", null),
        new Environment("", "", 2, 1, true, Map.of()),
        costs.keySet().stream()
            .map(id -> new Contender(id, id, Contender.Role.RUNTIME, "", "", null, null))
            .toList(),
        Stream.of("delay", "stall", "saturated", "cpu")
            .map(row -> Scenario.of("self-check", row, ""))
            .toList(),
        trials,
        List.of());
  }

  private static Trial.Builder trial(
      String row, String contender, int round, double cpuSeconds, double latencyMs) {
    Histogram latency = new Histogram(3);
    latency.recordValueWithCount((long) (latencyMs * 1e6), 100);
    Step step =
        Step.builder(Step.Kind.COMMON, 100, 1)
            .counts(100, 100, 0)
            .latency(latency)
            .serverCpuSeconds(cpuSeconds)
            .build();
    return Trial.builder("self-check/" + row, contender, round).step(step);
  }
}
