package io.triloop.bench.compare;

import io.triloop.bench.load.LoadResult;
import io.triloop.bench.process.Pauses;
import io.triloop.bench.process.Sample;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of load, seen from both sides.
 *
 * @param server what the server's totals and counters grew by
 * @param backend likewise for the backend, if there is one
 * @param stolenNanos how long a hypervisor kept the server's CPUs from running
 */
public record Measurement(
    Fixture fixture, LoadResult load, Sample server, @Nullable Sample backend, long stolenNanos) {
  private static final double SATURATED = 0.9;
  private static final double OVERRUN = 1.03;
  private static final double RECOMPILING = 0.04;

  /** Results keep latencies to 1%, at a fifth of the size. */
  private static final int STORED_DIGITS = 2;

  public double cpuMicrosPerRequest() {
    return server.cpuNanos() / 1e3 / load.completed();
  }

  /** The responses a second that a closed loop showed the server to be good for. */
  double speed() {
    // A cold or slow server may give none before the schedule ends.
    double seen = Math.max(load.throughput(), load.completed() * 1e9 / server.nanos());
    return Math.min(seen, load.completed() / cpuSecondsPerCore(server.cpuNanos()));
  }

  /**
   * The least time that the server's CPUs need for so much work. A server can outpace this for a
   * moment, by putting its costly requests off until the load has ended.
   */
  private double cpuSecondsPerCore(long cpuNanos) {
    List<Integer> cpus = fixture.cpus().server();
    return cpus.isEmpty() ? 0 : cpuNanos / 1e9 / cpus.size();
  }

  private boolean overran() {
    long work = server.cpuNanos() - server.jitMillis() * 1_000_000;
    return cpuSecondsPerCore(work) > OVERRUN * scheduledSeconds();
  }

  private double scheduledSeconds() {
    return load.schedule().duration().toNanos() / 1e9;
  }

  /** The latency, in nanoseconds, of the classes that have no target of their own. */
  public Histogram latency() {
    Histogram sum = new Histogram(STORED_DIGITS);
    load.latencyByClass()
        .forEach(
            (name, latency) -> {
              if (!fixture.variant().ownTargets().containsKey(name)) {
                sum.add(latency);
              }
            });
    return sum;
  }

  /** Whether the server kept up, with every class within its target. */
  public boolean meetsTarget() {
    Duration target = fixture.variant().target();
    for (Map.Entry<String, Duration> own : fixture.variant().ownTargets().entrySet()) {
      Histogram latency = load.latencyByClass().get(own.getKey());
      if (latency != null && exceeds(latency, own.getValue())) {
        return false;
      }
    }
    return load.keptUp()
        && !overran()
        && load.failed() * 100 <= load.scheduled()
        && (target == null || !exceeds(latency(), target));
  }

  /** The flag for a generator or backend that had no time to spare, or null. */
  public @Nullable String limitedBy() {
    double backendShare = backendShare();
    double generatorShare = load.generator().busy();
    // On a single CPU the two compete, so it is their sum that runs out.
    double share =
        fixture.cpus().generator().size() == 1
            ? Math.max(generatorShare, generatorCpuShare() + backendShare)
            : Math.max(generatorShare, backendShare);
    if (load.generator().saturated() || (backend != null && share >= SATURATED)) {
      return backendShare > generatorCpuShare() ? Flags.BACKEND_LIMITED : Flags.GENERATOR_LIMITED;
    }
    return generatorStalled() ? Flags.GENERATOR_LIMITED : null;
  }

  /** Whether the generator's own lateness used up half of the target, for 1% of the requests. */
  boolean generatorStalled() {
    Duration target = fixture.variant().target();
    if (target == null || overran()) {
      return false; // With more work than CPU, the server would have missed without the pause too.
    }
    // After one long pause only the first requests find a connection free, and so show the lag.
    Duration longPause = target.dividedBy(2).plus(load.schedule().duration().dividedBy(100));
    Histogram lag = load.generator().sendLag();
    return exceeds(lag, target.dividedBy(2)) || lag.getMaxValue() > longPause.toNanos();
  }

  /**
   * Whether the machine stopped the server for long enough to reach p99. Its collector is its own.
   */
  boolean machinePaused() {
    // Node has no thread that notices pauses, so the time that the hypervisor took stands in.
    double millis =
        server.counters().containsKey(Pauses.COUNTER)
            ? server.counter(Pauses.COUNTER) - server.gcMillis()
            : stolenNanos / 1e6;
    return millis / 1e3 > scheduledSeconds() / 100;
  }

  /** Whether the server was compiling again, as when a change of load undoes optimised code. */
  boolean recompiled() {
    return server.jitMillis() / 1e3 > RECOMPILING * scheduledSeconds();
  }

  /** This measurement as the result keeps it. */
  public Step toStep(Step.Kind kind) {
    // A closed loop's responses include those after its end, and so must its time.
    boolean stretched = !load.schedule().isOpen() && load.completed() > 0;
    double seconds = stretched ? load.completed() / speed() : scheduledSeconds();
    Step.Builder step =
        Step.builder(kind, load.schedule().rate(), seconds)
            .connections(fixture.traffic().connections())
            .counts(load.scheduled(), load.completed(), load.failed())
            .latency(latency())
            .serverCpuSeconds(server.cpuNanos() / 1e9)
            .generatorCpu(load.generator().busy())
            .sendLagP99Ms(LoadResult.millis(load.generator().sendLag(), 99));
    if (server.allocatedBytes() != null) {
      step.allocatedBytes(server.allocatedBytes());
    }
    if (backend != null) {
      step.backendCpu(Math.min(1, backendShare()));
    }
    String limit = limitedBy();
    return (limit == null ? step : step.flag(limit)).build();
  }

  private double backendShare() {
    return backend == null ? 0 : backend.busyCpus();
  }

  private double generatorCpuShare() {
    return Math.min(
        load.generator().busy(), (double) load.generator().cpu().toNanos() / server.nanos());
  }

  private static boolean exceeds(Histogram latency, Duration p99) {
    return latency.getValueAtPercentile(99) > p99.toNanos();
  }
}
