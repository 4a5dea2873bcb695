package io.triloop.reports.analysis;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A result with everything derived from it.
 *
 * @param races one for each scenario that has a trial
 */
public record Analysis(Result result, List<Race> races) {

  /** Computes figures, ratios and verdicts. */
  public static Analysis of(Result result) {
    Map<String, Map<String, List<Trial>>> trials =
        result.trials().stream()
            .collect(
                Collectors.groupingBy(Trial::scenario, Collectors.groupingBy(Trial::contender)));
    List<Race> races = new ArrayList<>();
    for (Scenario scenario : result.scenarios()) {
      Map<String, List<Trial>> byContender = trials.getOrDefault(scenario.id(), Map.of());
      List<Entrant> entrants = new ArrayList<>();
      for (Contender contender : result.contenders()) {
        List<Trial> own = byContender.get(contender.id());
        if (own != null) {
          entrants.add(Entrant.of(contender, own));
        }
      }
      if (!entrants.isEmpty()) {
        races.add(Race.of(scenario, entrants, result.run().verdicts()));
      }
    }
    return new Analysis(result, races);
  }

  /** The races that stand on their own, and are not cells of the crossover map. */
  public List<Race> mainRaces() {
    return races.stream().filter(race -> race.scenario().cell() == null).toList();
  }

  /** The races that are cells of the crossover map. */
  public List<Race> cells() {
    return races.stream().filter(race -> race.scenario().cell() != null).toList();
  }

  /** Every control of a role, in every scenario. */
  public List<Control> controls(Contender.Role role) {
    return races.stream().flatMap(race -> race.controls(role).stream()).toList();
  }

  /** The contenders that have a trial, in the result's order. */
  public List<Contender> contenders() {
    Set<String> ran = result.trials().stream().map(Trial::contender).collect(Collectors.toSet());
    return result.contenders().stream().filter(contender -> ran.contains(contender.id())).toList();
  }
}
