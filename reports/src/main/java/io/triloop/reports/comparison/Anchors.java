package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.document.Cell;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Scenario;
import java.util.HashMap;
import java.util.Map;

/** The ids that link a figure to its scenario and its trials. They hold none of the user's text. */
final class Anchors {
  private final String prefix;
  private final Map<String, String> scenarios = new HashMap<>();
  private final Result result;

  /** The prefix keeps apart several results in one page. */
  Anchors(String prefix, Result result) {
    this.prefix = prefix;
    this.result = result;
    for (Scenario scenario : result.scenarios()) {
      scenarios.put(scenario.id(), prefix + "scenario-" + (scenarios.size() + 1));
    }
  }

  String section(String name) {
    return prefix + name;
  }

  String scenario(Scenario scenario) {
    return requireNonNull(scenarios.get(scenario.id()));
  }

  String trials(Scenario scenario, Contender contender) {
    return scenario(scenario) + "-trials-" + (result.contenders().indexOf(contender) + 1);
  }

  String toTrials(Scenario scenario, Contender contender) {
    return "#" + trials(scenario, contender);
  }

  /** A scenario's name, as a link to it. */
  Cell link(Scenario scenario) {
    return Cell.of(scenario.id()).withHref("#" + scenario(scenario));
  }
}
