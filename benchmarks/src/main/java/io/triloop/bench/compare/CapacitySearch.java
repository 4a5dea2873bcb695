package io.triloop.bench.compare;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the rates to try in finding the highest that meets a target.
 *
 * <p>It starts from the closed-loop peak, brackets the answer, and bisects. One pause of a noisy
 * machine can fail any step, and plain bisection would never recover, so a failure is not final:
 * once the bracket has closed on it, the search tries just above it again.
 */
final class CapacitySearch {
  /** The flag of a search that ran out of steps while every rate still met the target. */
  private static final String NO_LIMIT_FOUND = "no-limit-found";

  private static final double[] OPENING = {0.55, 0.85};
  private static final double CLIMB = 1.15;
  private static final double CLOSED_BRACKET = 1.05;

  /** What ended a search: the rate that failed, and the flag if the server was not to blame. */
  private record Miss(@Nullable String limitedBy, boolean retried) {}

  private final double peak;
  private final NavigableMap<Double, Miss> misses = new TreeMap<>();
  private double best;
  private @Nullable String bestLimitedBy;
  private int steps;

  CapacitySearch(double peak) {
    this.peak = peak;
  }

  double nextRate() {
    Double ceiling = misses.higherKey(best);
    if (ceiling == null) {
      // Far above the closed-loop peak, that was no guide, so the strides grow.
      double stride = Math.max(CLIMB, best / peak);
      return steps < OPENING.length
          ? OPENING[steps] * peak
          : Math.max(best * stride, OPENING[1] * peak);
    }
    if (best == 0) {
      return ceiling / (steps == 1 ? 1.5 : 2.5);
    }
    Miss miss = misses.get(ceiling);
    // A miss well under the peak is more likely a pause than a limit, and costly to believe.
    boolean doubtful = ceiling <= OPENING[1] * peak || ceiling / best < CLOSED_BRACKET;
    return doubtful && miss != null && !miss.retried() ? ceiling : Math.sqrt(best * ceiling);
  }

  void record(double rate, boolean met, @Nullable String limitedBy) {
    steps++;
    if (!met) {
      misses.put(rate, new Miss(limitedBy, misses.containsKey(rate)));
    } else if (rate > best) {
      best = rate;
      bestLimitedBy = limitedBy;
    }
  }

  /** The highest rate that met the target, or 0. */
  double capacity() {
    return best;
  }

  /** Why {@link #capacity} is only a lower bound, or null if the server was the limit. */
  @Nullable String limitedBy() {
    Map.Entry<Double, Miss> above = misses.higherEntry(best);
    if (above != null) {
      return above.getValue().limitedBy();
    }
    // A miss that a second try overturned still shows that the limit is near.
    return bestLimitedBy == null && misses.isEmpty() ? NO_LIMIT_FOUND : bestLimitedBy;
  }
}
