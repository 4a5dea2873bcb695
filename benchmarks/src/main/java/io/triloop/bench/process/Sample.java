package io.triloop.bench.process;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server's totals at one moment, or their growth between two.
 *
 * @param nanos the parent's clock
 * @param scheduledNanos CPU time of the threads alive, as Linux's scheduler counts it; else 0
 * @param allocatedBytes null if the server does not say
 */
public record Sample(
    long nanos,
    long cpuNanos,
    long scheduledNanos,
    @Nullable Long allocatedBytes,
    long jitMillis,
    long gcMillis,
    Map<String, Double> counters) {
  /** User and system time each come in ticks of 10 ms. */
  private static final long TICK_ERROR_NANOS = 20_000_000;

  /** What was added after an earlier sample. */
  public Sample since(Sample earlier) {
    long coarse = cpuNanos - earlier.cpuNanos;
    long fine = scheduledNanos - earlier.scheduledNanos;
    // The scheduler's count is exact, but loses the threads that ended in between.
    boolean fineHolds = fine > 0 && Math.abs(fine - coarse) <= TICK_ERROR_NANOS;
    Map<String, Double> growth = new HashMap<>(counters);
    growth.replaceAll((name, value) -> value - earlier.counters.getOrDefault(name, 0.0));
    return new Sample(
        nanos - earlier.nanos,
        fineHolds ? fine : coarse,
        fine,
        allocatedBytes == null || earlier.allocatedBytes == null
            ? null
            : Long.valueOf(allocatedBytes - earlier.allocatedBytes),
        jitMillis - earlier.jitMillis,
        gcMillis - earlier.gcMillis,
        growth);
  }

  /** A counter's value, or NaN, which passes no comparison, if the server has no such counter. */
  public double counter(String name) {
    return counters.getOrDefault(name, Double.NaN);
  }

  /** For a result of {@link #since}: how many CPUs were kept busy. */
  public double busyCpus() {
    return (double) cpuNanos / nanos;
  }
}
