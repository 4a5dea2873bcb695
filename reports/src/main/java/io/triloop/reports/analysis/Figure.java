package io.triloop.reports.analysis;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Flags;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Rounds;
import io.triloop.reports.stats.Verdict;
import java.util.List;
import java.util.NavigableMap;

/**
 * One contender's value of one measure in one scenario, over the rounds.
 *
 * @param rounds the value in each round that counts
 * @param lowerBound whether, in any round, something other than the server was the limit
 * @param failedTrials how many of the contender's trials in the scenario crashed or failed a check
 * @param flags all that qualifies the figure
 */
public record Figure(
    Contender contender,
    Measure measure,
    NavigableMap<Integer, Double> rounds,
    Estimate estimate,
    boolean lowerBound,
    int failedTrials,
    List<String> flags) {

  /** The rounds' values, in order. */
  public double[] values() {
    return rounds.values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** Whether it is in the race for verdicts, and not a control or an outside reference. */
  public boolean competes() {
    return Entrant.competes(contender);
  }

  /** Whether it measures the server, at the load that was meant. */
  boolean isSound() {
    return !lowerBound && !flags.contains(Flags.NOT_SUSTAINED);
  }

  /** Compares the rounds that both have. */
  public Comparison against(Figure other) {
    List<Integer> paired = rounds.keySet().stream().filter(other.rounds::containsKey).toList();
    double[] mine = in(paired);
    double[] theirs = other.in(paired);
    Estimate ratio = Rounds.ratio(mine, theirs);
    Estimate judged = ratio.known() ? ratio : Rounds.relativeDifference(mine, theirs);
    Verdict verdict = Verdict.of(judged, measure.higherIsBetter());
    // The rounds that a contender survived flatter it, so they cannot show it to be as good.
    boolean flattered =
        (failedTrials > 0 && verdict != Verdict.BEHIND)
            || (other.failedTrials > 0 && verdict != Verdict.AHEAD);
    // Where rounds are missing, the paired ones can point the other way from the figures shown.
    boolean contradicted =
        judged.excludes(1) && (judged.value() > 1) != (estimate.value() > other.estimate.value());
    return new Comparison(
        other.contender, ratio, flattered || contradicted ? Verdict.INCONCLUSIVE : verdict);
  }

  private double[] in(List<Integer> some) {
    return some.stream().mapToDouble(round -> requireNonNull(rounds.get(round))).toArray();
  }
}
