package io.triloop.reports.result;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules of a result that its types cannot express. */
final class Consistency {
  private static final int MAX_CONTENDERS = 200;
  private static final int MAX_SCENARIOS = 2_000;
  private static final int MAX_ROUND = 1_000;

  private Consistency() {}

  /** Throws an {@link IllegalArgumentException} that names the first rule broken. */
  static void check(Result result) {
    Set<String> contenders =
        ids("contender", result.contenders().stream().map(Contender::id).toList(), MAX_CONTENDERS);
    Set<String> scenarios =
        ids("scenario", result.scenarios().stream().map(Scenario::id).toList(), MAX_SCENARIOS);
    result.scenarios().forEach(Consistency::checkSettings);
    Set<List<Object>> counted = new HashSet<>();
    for (int i = 0; i < result.trials().size(); i++) {
      Trial trial = result.trials().get(i);
      String name = "trials[" + i + "]";
      require(
          scenarios.contains(trial.scenario()),
          name + " names an unlisted scenario, " + trial.scenario());
      require(
          contenders.contains(trial.contender()),
          name + " names an unlisted contender, " + trial.contender());
      require(
          trial.round() >= 0 && trial.round() <= MAX_ROUND,
          name + " has a round outside 0 to " + MAX_ROUND);
      require(
          !trial.counts()
              || counted.add(List.of(trial.scenario(), trial.contender(), trial.round())),
          name
              + " repeats round "
              + trial.round()
              + " of "
              + trial.contender()
              + " in "
              + trial.scenario());
      for (Step step : trial.steps()) {
        require(
            isAmount(step.offeredRate()) && isAmount(step.seconds()),
            name + " has a step whose rate or length is negative or unknown");
        try {
          Optional.ofNullable(step.latency()).ifPresent(Histograms::decode);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
      }
    }
  }

  private static void checkSettings(Scenario scenario) {
    Double target = scenario.p99TargetMs();
    Scenario.Cell cell = scenario.cell();
    Scenario.Workload workload = scenario.workload();
    String name = "scenario " + scenario.id();
    require(
        target == null || (isAmount(target) && target > 0), name + " needs a p99TargetMs above 0");
    require(
        cell == null || (isAmount(cell.waitMs()) && isAmount(cell.cpuMicros())),
        name + " has a cell that is negative or unknown");
    require(
        workload == null || (isAmount(workload.rate()) && workload.rate() > 0),
        name + " needs a workload rate above 0");
  }

  private static boolean isAmount(double value) {
    return Double.isFinite(value) && value >= 0;
  }

  private static Set<String> ids(String kind, List<String> ids, int most) {
    require(ids.size() <= most, "more " + kind + "s than the limit of " + most);
    Set<String> distinct = new HashSet<>();
    ids.forEach(id -> require(distinct.add(id), "two " + kind + "s are called " + id));
    return distinct;
  }

  private static void require(boolean rule, String otherwise) {
    if (!rule) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
