package io.triloop.reports.diff;

import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Mean;
import java.util.Locale;

/**
 * One figure, then and now.
 *
 * @param ratio now over then; unknown where one of them is zero
 * @param note why it has no verdict; may be empty
 */
public record Change(
    String subject,
    String measure,
    String before,
    String after,
    Estimate ratio,
    Kind kind,
    String note) {

  /** From the worst news to the best, and then no news. */
  public enum Kind {
    /** Worse, beyond both the noise and the threshold. */
    REGRESSION,
    /** Better, beyond both. */
    IMPROVEMENT,
    /** Beyond the noise, and not the threshold. */
    WITHIN_THRESHOLD,
    /** The interval includes no change at all. */
    WITHIN_NOISE,
    /** There is no interval, or the two figures cannot be compared. */
    NO_VERDICT;

    String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /**
     * Judges a change.
     *
     * @param ratio now over then
     * @param threshold a share, such as 0.05
     */
    static Kind of(Estimate ratio, boolean higherIsBetter, double threshold) {
      if (Double.isNaN(ratio.low())) {
        return NO_VERDICT;
      } else if (!ratio.excludes(1)) {
        return WITHIN_NOISE;
      } else if (Math.abs(ratio.value() - 1) <= threshold) {
        return WITHIN_THRESHOLD;
      }
      return (ratio.value() > 1) == higherIsBetter ? IMPROVEMENT : REGRESSION;
    }
  }

  /** Stands in for a ratio where a figure is zero. */
  static Estimate relative(Mean before, Mean after, double confidence) {
    return after.minus(before).interval(confidence).asRatioBetween(before.value(), after.value());
  }
}
