package io.triloop.reports.analysis;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One scenario, analysed.
 *
 * @param entrants the contenders that ran it, in the result's order
 * @param standings one for each measure, those with verdicts first
 */
public record Race(
    Scenario scenario, List<Entrant> entrants, List<Standing> standings, Fairness fairness) {

  private static final double SAME_RATE = 1.01;

  static Race of(Scenario scenario, List<Entrant> entrants, boolean judged) {
    Map<Measure, List<Figure>> figures = new LinkedHashMap<>();
    for (Entrant entrant : entrants) {
      entrant
          .figures()
          .forEach(
              (measure, figure) ->
                  figures.computeIfAbsent(measure, m -> new ArrayList<>()).add(figure));
    }
    boolean equalLoad = equalLoad(entrants);
    List<Standing> standings =
        figures.entrySet().stream()
            .map(entry -> Standing.of(entry.getKey(), entry.getValue(), judged, equalLoad))
            .sorted(Comparator.comparing(standing -> !standing.measure().headline()))
            .toList();
    return new Race(scenario, entrants, standings, Fairness.of(entrants));
  }

  private static boolean equalLoad(List<Entrant> entrants) {
    Map<Integer, DoubleSummaryStatistics> rates = new HashMap<>();
    for (Entrant entrant : entrants) {
      if (Entrant.competes(entrant.contender())) {
        for (Trial trial : entrant.counted()) {
          Steps.last(trial, Step.Kind.COMMON)
              .ifPresent(
                  step ->
                      rates
                          .computeIfAbsent(trial.round(), r -> new DoubleSummaryStatistics())
                          .accept(step.offeredRate()));
        }
      }
    }
    return rates.values().stream().allMatch(round -> round.getMax() <= SAME_RATE * round.getMin());
  }

  /** Whether more than one competitor ran. */
  public boolean isContested() {
    return entrants.stream().map(Entrant::contender).filter(Entrant::competes).count() > 1;
  }

  /** The standings that get verdicts. */
  public List<Standing> headlines() {
    return standings.stream().filter(standing -> standing.measure().headline()).toList();
  }

  public Optional<Standing> standing(Measure measure) {
    return standings.stream().filter(standing -> standing.measure().equals(measure)).findFirst();
  }

  /** The rate that all contenders were given; NaN if the scenario has none. */
  public double commonRate() {
    return entrants.stream()
        .mapToDouble(Entrant::commonRate)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** Each competitor on a further JDK, held against itself on the first. */
  public List<Control> acrossJdks() {
    Map<String, Entrant> onFirstJdk = new HashMap<>();
    List<Control> pairs = new ArrayList<>();
    for (Entrant entrant : entrants) {
      if (Entrant.competes(entrant.contender())) {
        Entrant first = onFirstJdk.putIfAbsent(entrant.contender().id().split("@", 2)[0], entrant);
        if (first != null) {
          pairs.addAll(Control.of(scenario, entrant, first));
        }
      }
    }
    return pairs;
  }

  /** Each control of a role, paired with the contender that it is held against. */
  public List<Control> controls(Contender.Role role) {
    List<Control> controls = new ArrayList<>();
    for (Entrant control : entrants) {
      for (Entrant subject : entrants) {
        if (control.contender().role() == role
            && subject.contender().id().equals(control.contender().controlOf())) {
          controls.addAll(Control.of(scenario, subject, control));
        }
      }
    }
    return controls;
  }
}
