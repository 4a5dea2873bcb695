package io.triloop.reports.analysis;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Rounds;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One contender in one scenario.
 *
 * @param trials all that it ran there, failed and profiled ones too
 * @param figures from the trials that count
 */
public record Entrant(Contender contender, List<Trial> trials, Map<Measure, Figure> figures) {
  private static final int FEWEST_ROUNDS = 2;

  static Entrant of(Contender contender, List<Trial> trials) {
    Map<Measure, NavigableMap<Integer, Reading>> readings = new LinkedHashMap<>();
    Set<String> flags = new LinkedHashSet<>();
    List<Trial> forLatency = countedForLatency(trials);
    for (Trial trial : counted(trials)) {
      flags.addAll(trial.flags());
      for (Reading reading : Reading.of(trial)) {
        if (!reading.measure().isLatency() || forLatency.contains(trial)) {
          readings
              .computeIfAbsent(reading.measure(), m -> new TreeMap<>())
              .put(trial.round(), reading);
        }
      }
    }
    int failed = failed(trials).size();
    if (failed > 0) {
      flags.add(failed + " of " + (failed + counted(trials).size()) + " trials failed");
    }
    Map<Measure, Figure> figures = new LinkedHashMap<>();
    readings.forEach(
        (measure, rounds) ->
            figures.put(measure, figure(contender, measure, rounds, failed, flags)));
    return new Entrant(contender, trials, figures);
  }

  private static Figure figure(
      Contender contender,
      Measure measure,
      NavigableMap<Integer, Reading> readings,
      int failed,
      Set<String> trialFlags) {
    NavigableMap<Integer, Double> rounds = new TreeMap<>();
    Set<String> flags = new LinkedHashSet<>();
    readings.forEach(
        (round, reading) -> {
          rounds.put(round, reading.value());
          flags.addAll(reading.flags());
        });
    flags.addAll(trialFlags);
    Estimate estimate =
        Rounds.typical(readings.values().stream().mapToDouble(Reading::value).toArray());
    boolean bound = readings.values().stream().anyMatch(Reading::lowerBound);
    return new Figure(contender, measure, rounds, estimate, bound, failed, List.copyOf(flags));
  }

  /** Whether a contender is in the race for verdicts, and not a control or a reference. */
  public static boolean competes(Contender contender) {
    return contender.role() == Contender.Role.RUNTIME || contender.role() == Contender.Role.VARIANT;
  }

  /** The timed trials that ended and passed their checks. */
  public List<Trial> counted() {
    return counted(trials);
  }

  private static List<Trial> counted(List<Trial> trials) {
    return trials.stream().filter(Trial::counts).toList();
  }

  /**
   * Those of them whose latency counts. One pause of the machine multiplies a p99, so disturbed
   * trials are left out, unless too few others remain for an interval.
   */
  public List<Trial> countedForLatency() {
    return countedForLatency(trials);
  }

  private static List<Trial> countedForLatency(List<Trial> trials) {
    List<Trial> quiet = counted(trials).stream().filter(one -> !one.disturbed()).toList();
    return quiet.size() < FEWEST_ROUNDS ? counted(trials) : quiet;
  }

  /** The timed trials that crashed or failed a check. */
  public List<Trial> failed() {
    return failed(trials);
  }

  private static List<Trial> failed(List<Trial> trials) {
    return trials.stream().filter(trial -> trial.profile() == null && !trial.counts()).toList();
  }

  /** Whether it was timed, and no trial gave figures. */
  public boolean alwaysFailed() {
    return counted().isEmpty() && !failed().isEmpty();
  }

  public Optional<Figure> figure(Measure measure) {
    return Optional.ofNullable(figures.get(measure));
  }

  /** The step at the common rate of each trial whose latency counts. */
  public List<Step> commonSteps() {
    return countedForLatency().stream()
        .flatMap(t -> Steps.last(t, Step.Kind.COMMON).stream())
        .toList();
  }

  /** The rate of those steps; NaN if there is none. */
  public double commonRate() {
    return commonSteps().stream().mapToDouble(Step::offeredRate).average().orElse(Double.NaN);
  }
}
