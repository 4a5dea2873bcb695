package io.triloop.reports.jmh;

import io.triloop.reports.document.Scale;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Mean;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One metric of one benchmark. What JMH did not know is NaN.
 *
 * @param error half the width of the interval, at {@link #CONFIDENCE}
 * @param samples how many measurements the score rests on; 0 if the file does not say
 * @param iterations the score of each iteration, where the file has them
 */
public record JmhScore(
    double value, double error, long samples, String unit, List<Double> iterations) {
  /** The confidence of JMH's own intervals. */
  public static final double CONFIDENCE = 0.999;

  /** The flag of a score whose error is over a fifth of it. */
  static final String NOISY = "noisy";

  /** The flag of a score from fewer than the three iterations that JMH wants for an interval. */
  static final String NO_INTERVAL = "no interval";

  /** What JMH's defaults give, for a file that states an error and no count. */
  private static final int USUAL_SAMPLES = 25;

  private static final Pattern RATE = Pattern.compile("ops/(\\w+)");
  private static final Pattern TIME = Pattern.compile("(\\w+)/op");
  private static final Map<String, Double> SECONDS =
      Map.of(
          "ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "sec", 1.0, "min", 60.0, "hr", 3600.0,
          "day", 86400.0);

  public JmhScore {
    value = Double.isFinite(value) ? value : Double.NaN;
    error = Double.isFinite(error) ? error : Double.NaN;
    unit = unit.replace('µ', 'u').replace('μ', 'u');
  }

  /** What qualifies the score. */
  public List<String> flags() {
    if (Double.isNaN(error)) {
      return Double.isNaN(value) ? List.of() : List.of(NO_INTERVAL);
    }
    return error > Math.abs(value) / 5 ? List.of(NOISY) : List.of();
  }

  /** The scale that shows it in its own unit. */
  public Scale scale() {
    return new Scale(unit.replace("us/op", "µs/op").replace("ops/us", "ops/µs"), 1);
  }

  /** Such as "5.21 µs/op". */
  public String text() {
    return scale().text(value);
  }

  /** The score with JMH's interval. */
  public Estimate estimate() {
    return new Estimate(value, value - error, value + error);
  }

  /**
   * The score and its noise. Sample mode's own error treats millions of calls as independent and is
   * far too narrow, so the iterations count wherever they vary more than the error says.
   */
  public Mean mean() {
    Mean stated = Mean.behind(value, error, CONFIDENCE, samples < 2 ? USUAL_SAMPLES : samples);
    Mean seen = Mean.of(iterations.stream().mapToDouble(Double::doubleValue).toArray());
    boolean wider = Double.isNaN(error) || seen.standardError() > stated.standardError();
    return wider ? new Mean(value, seen.standardError(), seen.degreesOfFreedom()) : stated;
  }

  /** The unit with any time in it turned into seconds. Scores that share this can be converted. */
  public String baseUnit() {
    return base(unit).unit();
  }

  /** This score in another unit with the same {@link #baseUnit}. */
  public JmhScore in(String other) {
    if (other.equals(unit)) {
      return this;
    }
    double factor = base(unit).factor() / base(other).factor();
    return new JmhScore(
        value * factor,
        error * factor,
        samples,
        other,
        iterations.stream().map(v -> v * factor).toList());
  }

  /** Whether the two can be converted into each other's unit. */
  public boolean isComparableTo(JmhScore other) {
    return unit.equals(other.unit) || baseUnit().equals(other.baseUnit());
  }

  private static Scale base(String unit) {
    Matcher rate = RATE.matcher(unit);
    Double per = rate.matches() ? SECONDS.get(rate.group(1)) : null;
    if (per != null) {
      return new Scale("ops/s", 1 / per);
    }
    Matcher time = TIME.matcher(unit);
    Double each = time.matches() ? SECONDS.get(time.group(1)) : null;
    return each != null ? new Scale("s/op", each) : new Scale(unit, 1);
  }
}
