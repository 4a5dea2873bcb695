package io.triloop.bench.selfcheck;

import java.util.Locale;

/** One thing known to be true, and what the instrument made of it. */
public record Finding(String truth, String measured, boolean passed) {
  /** A figure that must lie in a range. NaN, for a figure that is missing, lies in none. */
  static Finding within(String truth, String figure, double value, double low, double high) {
    String measured =
        String.format(Locale.ROOT, figure, value)
            + String.format(Locale.ROOT, " (accepted: %.4g to %.4g)", low, high);
    return new Finding(truth, measured, value >= low && value <= high);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%-4s  %-34s %s", passed ? "ok" : "FAIL", truth, measured);
  }
}
