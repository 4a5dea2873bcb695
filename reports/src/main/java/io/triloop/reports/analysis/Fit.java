package io.triloop.reports.analysis;

import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Trial;
import java.util.List;

/**
 * Whether one contender serves a user's workload within its latency target.
 *
 * @param roundsMet in how many rounds it sustained the rate within the target
 * @param rounds how many it ran, failed ones too
 */
public record Fit(Entrant entrant, Answer answer, int roundsMet, int rounds) {

  /** From the best to the worst. */
  public enum Answer {
    /** In every round, and the whole interval of its p99 is within the target. */
    MEETS,
    /** In every round, but there are too few, or they vary too much, to be sure. */
    LIKELY,
    /** In some rounds only, or the generator, the backend or another process may be to blame. */
    INCONCLUSIVE,
    /** In no round. */
    MISSES
  }

  /** The fit of each competitor in a race that has a latency target. */
  public static List<Fit> of(Race race, double targetMs) {
    return race.entrants().stream()
        .filter(entrant -> Entrant.competes(entrant.contender()))
        .map(entrant -> of(entrant, targetMs))
        .toList();
  }

  private static Fit of(Entrant entrant, double targetMs) {
    int rounds = entrant.counted().size() + entrant.failed().size();
    Figure p99 = entrant.figures().get(Measure.P99);
    if (p99 == null) {
      return new Fit(
          entrant, entrant.alwaysFailed() ? Answer.MISSES : Answer.INCONCLUSIVE, 0, rounds);
    }
    int met = (int) entrant.counted().stream().filter(trial -> met(trial, targetMs)).count();
    Answer answer;
    if (met == rounds) {
      answer = p99.estimate().high() <= targetMs ? Answer.MEETS : Answer.LIKELY;
    } else {
      boolean excused = Steps.limited(p99.flags()) || p99.flags().contains(Flags.DISTURBED);
      answer = met > 0 || excused ? Answer.INCONCLUSIVE : Answer.MISSES;
    }
    return new Fit(entrant, answer, met, rounds);
  }

  private static boolean met(Trial trial, double targetMs) {
    return Reading.of(trial).stream()
        .filter(reading -> reading.measure().equals(Measure.P99))
        .anyMatch(p99 -> p99.value() <= targetMs && !p99.flags().contains(Flags.NOT_SUSTAINED));
  }

  /** How those that meet the target stand on CPU per request. */
  public static Standing cheapest(List<Fit> fits) {
    List<Figure> cpu =
        fits.stream()
            .filter(Fit::metAlways)
            .flatMap(fit -> fit.entrant.figure(Measure.CPU).stream())
            .toList();
    return Standing.of(Measure.CPU, cpu, true, true);
  }

  public boolean metAlways() {
    return answer == Answer.MEETS || answer == Answer.LIKELY;
  }
}
