package io.triloop.reports.stats;

import java.util.Arrays;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The mean of a sample, with what a t interval needs.
 *
 * @param standardError NaN for fewer than two values
 */
public record Mean(double value, double standardError, double degreesOfFreedom) {

  /** The arithmetic mean. */
  public static Mean of(double... values) {
    int n = values.length;
    double error = n < 2 ? Double.NaN : StandardDeviation.of(values).getAsDouble() / Math.sqrt(n);
    return new Mean(Arrays.stream(values).average().orElse(Double.NaN), error, n - 1);
  }

  /** The mean of the logarithms of positive values. */
  public static Mean ofLogs(double... values) {
    return of(Arrays.stream(values).map(Math::log).toArray());
  }

  /** The mean behind an interval of {@code value ± margin} that someone else computed. */
  public static Mean behind(double value, double margin, double confidence, long count) {
    double freedom = count - 1.0;
    return new Mean(value, margin / t(confidence, freedom), freedom);
  }

  /** Student's t interval at a confidence such as 0.95. */
  public Estimate interval(double confidence) {
    double margin = standardError == 0 ? 0 : standardError * t(confidence, degreesOfFreedom);
    return new Estimate(value, value - margin, value + margin);
  }

  /** The difference from the mean of an independent sample, by Welch's method. */
  public Mean minus(Mean other) {
    double a = standardError * standardError;
    double b = other.standardError * other.standardError;
    double freedom =
        (a + b) * (a + b) / (a * a / degreesOfFreedom + b * b / other.degreesOfFreedom);
    return new Mean(value - other.value, Math.sqrt(a + b), freedom);
  }

  /** The logarithm of a positive mean, with its error to first order. */
  public Mean log() {
    return new Mean(Math.log(value), standardError / value, degreesOfFreedom);
  }

  private static double t(double confidence, double freedom) {
    return freedom > 0
        ? TDistribution.of(freedom).inverseCumulativeProbability((1 + confidence) / 2)
        : Double.NaN;
  }
}
