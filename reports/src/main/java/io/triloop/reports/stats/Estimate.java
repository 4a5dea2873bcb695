package io.triloop.reports.stats;

import java.util.function.DoubleUnaryOperator;

/** A value and its confidence interval. What is unknown is NaN, and fails every comparison. */
public record Estimate(double value, double low, double high) {
  /** Nothing is known. */
  public static final Estimate UNKNOWN = alone(Double.NaN);

  /** A value without an interval. */
  public static Estimate alone(double value) {
    return new Estimate(value, Double.NaN, Double.NaN);
  }

  public boolean known() {
    return Double.isFinite(value);
  }

  public boolean hasInterval() {
    return Double.isFinite(low) && Double.isFinite(high);
  }

  /** Whether the whole interval lies to one side of a point. */
  public boolean excludes(double point) {
    return low > point || high < point;
  }

  /**
   * Lets this difference between two means be judged like a ratio, where one of them is zero: 1
   * plus the difference as a share of the larger mean.
   */
  public Estimate asRatioBetween(double a, double b) {
    double larger = Math.max(Math.abs(a), Math.abs(b));
    return map(difference -> difference == 0 ? 1 : 1 + difference / larger);
  }

  /** Applies an increasing function, such as a change of unit. */
  public Estimate map(DoubleUnaryOperator increasing) {
    return new Estimate(
        increasing.applyAsDouble(value),
        increasing.applyAsDouble(low),
        increasing.applyAsDouble(high));
  }
}
