package io.triloop.reports.analysis;

import io.triloop.reports.result.Metric.Better;
import java.util.List;
import java.util.Locale;

/**
 * Something that contenders are compared on.
 *
 * @param headline whether it gets a verdict
 */
public record Measure(String name, String unit, Better better, boolean headline) {
  public static final Measure CAPACITY = new Measure("Capacity", "req/s", Better.HIGHER, true);
  public static final Measure CPU = new Measure("CPU per request", "µs", Better.LOWER, true);
  public static final Measure PEAK =
      new Measure("Peak throughput (closed loop)", "req/s", Better.HIGHER, false);
  public static final Measure P50 = lower("Latency p50", "ms");
  public static final Measure P99 = lower("Latency p99", "ms");
  public static final Measure P999 = lower("Latency p99.9", "ms");
  public static final Measure LIVE_HEAP = lower("Live heap", "B");
  public static final Measure ALLOCATION = lower("Allocation per request", "B");
  public static final Measure DIRECT = lower("Direct memory", "B");
  public static final Measure RSS = lower("Resident memory (RSS)", "B");

  /** The measures of memory that any scenario may have. */
  public static final List<Measure> MEMORY = List.of(LIVE_HEAP, ALLOCATION, DIRECT, RSS);

  /** The measures that come from the step at the rate that all contenders get. */
  public static final List<Measure> AT_COMMON_RATE = List.of(CPU, P50, P99, P999, ALLOCATION);

  private static Measure lower(String name, String unit) {
    return new Measure(name, unit, Better.LOWER, false);
  }

  /** Latencies, and other short delays, are the measures in milliseconds. */
  boolean isLatency() {
    return unit.equals("ms");
  }

  public boolean higherIsBetter() {
    return better == Better.HIGHER;
  }

  /** Such as "lower is better"; empty if neither is. */
  public String direction() {
    return better == Better.NEITHER ? "" : better.name().toLowerCase(Locale.ROOT) + " is better";
  }
}
