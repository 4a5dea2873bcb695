package io.triloop.reports.stats;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Statistics over the rounds of a comparison. Noise in timings multiplies rather than adds, so they
 * work on logarithms wherever every value has one.
 */
public final class Rounds {
  /** The confidence of every interval in a comparison's report. */
  public static final double CONFIDENCE = 0.95;

  private Rounds() {}

  /** The geometric mean, or the arithmetic one if a value is not positive. */
  public static Estimate typical(double... values) {
    if (Arrays.stream(values).distinct().count() == 1) {
      double only =
          values[0]; // As measured: a trip through logarithms would change its last digit.
      return values.length == 1 ? Estimate.alone(only) : new Estimate(only, only, only);
    }
    if (positive(values)) {
      return Mean.ofLogs(values).interval(CONFIDENCE).map(Math::exp);
    }
    Estimate mean = Mean.of(values).interval(CONFIDENCE);
    return Arrays.stream(values).allMatch(v -> v >= 0) ? mean.map(v -> Math.max(0, v)) : mean;
  }

  /**
   * The ratio of {@code a} to {@code b}, from paired log ratios. Unknown unless all are positive.
   */
  public static Estimate ratio(double[] a, double[] b) {
    if (!positive(a) || !positive(b)) {
      return Estimate.UNKNOWN;
    }
    double[] ratios = IntStream.range(0, a.length).mapToDouble(i -> a[i] / b[i]).toArray();
    return Mean.ofLogs(ratios).interval(CONFIDENCE).map(Math::exp);
  }

  /** Stands in for a ratio where values are zero, from the paired differences. */
  public static Estimate relativeDifference(double[] a, double[] b) {
    double[] differences = IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray();
    return Mean.of(differences)
        .interval(CONFIDENCE)
        .asRatioBetween(Mean.of(a).value(), Mean.of(b).value());
  }

  /** Whether every value has a logarithm. */
  public static boolean positive(double... values) {
    return Arrays.stream(values).allMatch(value -> value > 0);
  }
}
