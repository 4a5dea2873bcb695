package io.triloop.bench.load;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What became of the requests of one run. Histograms are in nanoseconds and hold every request: a
 * failed one counts as taking at least the time-out.
 *
 * @param latencyByClass latency for each {@link Request#name}
 * @param firstFailure the class and cause of the first request that failed
 * @param throughput right responses a second, not counting those after the schedule's end
 * @param keptUp false if the backlog of an open loop was growing
 */
public record LoadResult(
    Schedule schedule,
    Histogram latency,
    Map<String, Histogram> latencyByClass,
    Map<Failure, Long> failures,
    @Nullable String firstFailure,
    double throughput,
    boolean keptUp,
    Effort generator,
    List<Interval> series) {

  /**
   * How hard the generator itself worked.
   *
   * @param cpu the CPU time of its threads, polling included
   * @param busy the share of the schedule that its busiest thread spent sending and reading
   * @param sendLag how long a request that was due, and had a free connection, waited to be sent
   */
  public record Effort(Duration cpu, double busy, Histogram sendLag) {
    private static final double SATURATED = 0.9;

    /** Whether the generator had no time to spare, so that the server may be able to do more. */
    public boolean saturated() {
      return busy >= SATURATED;
    }
  }

  /** The requests that were due in one interval, and those that ended in it. */
  public record Interval(
      Duration start,
      Duration length,
      long scheduled,
      long completed,
      long failed,
      double p50Ms,
      double p99Ms,
      double maxMs) {}

  /** Every request of the schedule: {@link #completed} plus {@link #failed}. */
  public long scheduled() {
    return latency.getTotalCount();
  }

  public long completed() {
    return scheduled() - failed();
  }

  public long failed() {
    return failures.values().stream().mapToLong(Long::longValue).sum();
  }

  public long failed(Failure failure) {
    return failures.getOrDefault(failure, 0L);
  }

  /** A percentile, from 0 to 100, of the latency of all requests. */
  public double latencyMs(double percentile) {
    return millis(latency, percentile);
  }

  /** A percentile, from 0 to 100, of one of this result's histograms, to the microsecond. */
  public static double millis(Histogram nanos, double percentile) {
    return Math.round(nanos.getValueAtPercentile(percentile) / 1e3) / 1e3;
  }
}
