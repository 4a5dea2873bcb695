package io.triloop.reports.stats;

import java.util.Locale;

/** How one contender stands against another. */
public enum Verdict {
  /** The interval excludes 1, and the estimate is better by more than the margin. */
  AHEAD,
  /** The interval excludes 1, and the estimate is worse by more than the margin. */
  BEHIND,
  /** The whole interval lies within the margin. */
  LEVEL,
  /** The rounds show neither. */
  INCONCLUSIVE;

  /** Ratios from 1/1.05 to 1.05 do not matter, whichever contender is the denominator. */
  public static final double MARGIN = 1.05;

  /** Judges the ratio of one contender's figure to another's. */
  public static Verdict of(Estimate ratio, boolean higherIsBetter) {
    if (ratio.excludes(1) && (ratio.value() > MARGIN || ratio.value() < 1 / MARGIN)) {
      return (ratio.value() > 1) == higherIsBetter ? AHEAD : BEHIND;
    }
    return ratio.low() >= 1 / MARGIN && ratio.high() <= MARGIN ? LEVEL : INCONCLUSIVE;
  }

  /** The word that a report uses. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
