package io.triloop.reports.document;

import io.triloop.reports.stats.Estimate;
import java.util.List;

/**
 * The unit in which a set of figures is shown, so that they can be compared at a glance.
 *
 * @param factor turns a measured value into this unit
 */
public record Scale(String unit, double factor) {
  private static final List<String> TIMES = List.of("ns", "µs", "ms", "s");
  private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB");

  /** The unit in which {@code largest}, measured in {@code unit}, reads best. */
  public static Scale of(String unit, double largest) {
    String name = unit.equals("us") ? "µs" : unit;
    if (TIMES.contains(name)) {
      return along(TIMES, 1000, name, largest);
    }
    return SIZES.contains(name) ? along(SIZES, 1024, name, largest) : new Scale(unit, 1);
  }

  /** One value in the unit that suits it. */
  public static String show(double value, String unit) {
    return of(unit, value).text(value);
  }

  /** A value that someone chose, so without zeros that suggest a measurement. */
  public static String setting(double value, String unit) {
    Scale scale = of(unit, value);
    return scale.withUnit(Numbers.trimmed(scale.convert(value)));
  }

  private static Scale along(List<String> units, double step, String unit, double largest) {
    int from = units.indexOf(unit);
    double steps = Math.floor(Math.log(Math.abs(largest)) / Math.log(step) + 1e-9);
    int to = Double.isFinite(steps) ? Math.clamp(from + (long) steps, 0, units.size() - 1) : from;
    return new Scale(units.get(to), Math.pow(step, from - to));
  }

  public boolean isTime() {
    return TIMES.contains(unit);
  }

  public double convert(double value) {
    return value * factor;
  }

  /** Such as "5.21 µs", or "unknown". */
  public String text(double value) {
    return Double.isFinite(value) ? withUnit(Numbers.of(convert(value))) : Numbers.UNKNOWN;
  }

  /** The same, marked if the truth may be higher. */
  public String text(double value, boolean lowerBound) {
    return (lowerBound ? "≥ " : "") + text(value);
  }

  /** Such as "5.02 to 5.40", or empty. */
  public String interval(Estimate estimate) {
    return estimate.hasInterval()
        ? Numbers.of(convert(estimate.low())) + " to " + Numbers.of(convert(estimate.high()))
        : "";
  }

  /** The name of an axis, such as "Latency (ms)". */
  public String axis(String name) {
    return unit.isEmpty() ? name : name.replaceFirst(" \\(.*\\)$", "") + " (" + unit + ")";
  }

  private String withUnit(String number) {
    return unit.isEmpty() || unit.equals("%") || unit.equals("×")
        ? number + unit
        : number + " " + unit;
  }
}
