package io.triloop.reports.result;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.AbstractHistogram;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of steady load. Make one with {@link #builder}.
 *
 * @param offeredRate requests a second on the schedule; 0 in a closed loop
 * @param seconds how long it was measured
 * @param failed time-outs, refusals, wrong responses and requests never sent
 * @param latency of every scheduled request, as {@link Histograms#encode} gives it
 * @param serverCpuSeconds CPU time of the server's process during the step
 * @param allocatedBytes by the server during the step
 * @param generatorCpu the share of its CPUs that the load generator used, from 0 to 1
 * @param backendCpu likewise for the backend
 * @param sendLagP99Ms how late the generator sent
 * @param flags see {@link Flags}
 */
public record Step(
    Kind kind,
    double offeredRate,
    double seconds,
    int connections,
    long scheduled,
    long completed,
    long failed,
    @Nullable String latency,
    @Nullable Double serverCpuSeconds,
    @Nullable Long allocatedBytes,
    @Nullable Double generatorCpu,
    @Nullable Double backendCpu,
    @Nullable Double sendLagP99Ms,
    List<String> flags) {

  public Step {
    flags = List.copyOf(flags);
  }

  /** What a step is for. */
  public enum Kind {
    /** Closed loop, for peak throughput alone. */
    PEAK,
    /** Open loop: a point on the curve of latency against load. */
    CURVE,
    /**
     * Open loop, at the rate that every contender in the scenario gets. It is a point on the curve
     * too, and gives CPU and allocation per request and the percentile spectrum.
     */
    COMMON
  }

  /** Responses a second. */
  public double achievedRate() {
    return completed / seconds;
  }

  /** Starts a step; {@code offeredRate} is 0 for {@link Kind#PEAK}. */
  public static Builder builder(Kind kind, double offeredRate, double seconds) {
    return new Builder(kind, offeredRate, seconds);
  }

  /** Collects a step's figures. Each method sets the component of its name. */
  public static final class Builder {
    private final Kind kind;
    private final double offeredRate;
    private final double seconds;
    private final List<String> flags = new ArrayList<>();
    private int connections;
    private long scheduled;
    private long completed;
    private long failed;
    private @Nullable String latency;
    private @Nullable Double serverCpuSeconds;
    private @Nullable Long allocatedBytes;
    private @Nullable Double generatorCpu;
    private @Nullable Double backendCpu;
    private @Nullable Double sendLagP99Ms;

    private Builder(Kind kind, double offeredRate, double seconds) {
      this.kind = kind;
      this.offeredRate = offeredRate;
      this.seconds = seconds;
    }

    public Builder counts(long scheduled, long completed, long failed) {
      this.scheduled = scheduled;
      this.completed = completed;
      this.failed = failed;
      return this;
    }

    /** Takes a histogram of nanoseconds. */
    public Builder latency(AbstractHistogram nanos) {
      latency = Histograms.encode(nanos);
      return this;
    }

    public Builder flag(String flag) {
      flags.add(flag);
      return this;
    }

    public Builder connections(int value) {
      connections = value;
      return this;
    }

    public Builder serverCpuSeconds(double value) {
      serverCpuSeconds = value;
      return this;
    }

    public Builder allocatedBytes(long value) {
      allocatedBytes = value;
      return this;
    }

    public Builder generatorCpu(double value) {
      generatorCpu = value;
      return this;
    }

    public Builder backendCpu(double value) {
      backendCpu = value;
      return this;
    }

    public Builder sendLagP99Ms(double value) {
      sendLagP99Ms = value;
      return this;
    }

    public Step build() {
      return new Step(
          kind,
          offeredRate,
          seconds,
          connections,
          scheduled,
          completed,
          failed,
          latency,
          serverCpuSeconds,
          allocatedBytes,
          generatorCpu,
          backendCpu,
          sendLagP99Ms,
          flags);
    }
  }
}
