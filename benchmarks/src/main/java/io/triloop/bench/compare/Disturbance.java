package io.triloop.bench.compare;

import io.triloop.bench.process.Sample;
import java.util.List;
import oshi.hardware.CentralProcessor.TickType;

/**
 * Notices other programs, or other guests of a hypervisor, using the CPUs that a server was given.
 */
final class Disturbance {
  static final String FLAG = "disturbed";

  /** Well above the error of the kernel's count, which comes from sampling. */
  private static final double TOLERATED_SHARE = 0.15;

  private static final List<TickType> WORK =
      List.of(TickType.USER, TickType.NICE, TickType.SYSTEM, TickType.STEAL);

  private final List<Integer> cpus;
  private final Sample start;
  private final long startMillis;

  /** Starts to watch. With no CPUs named, it notices nothing. */
  Disturbance(List<Integer> cpus, Sample server) {
    this.cpus = cpus;
    start = server;
    startMillis = workedMillis();
  }

  boolean happenedUntil(Sample server) {
    Sample own = server.since(start);
    long foreignNanos = (workedMillis() - startMillis) * 1_000_000 - own.cpuNanos();
    return foreignNanos > TOLERATED_SHARE * own.nanos() * cpus.size();
  }

  private long workedMillis() {
    long[][] ticks = Machine.HARDWARE.getProcessor().getProcessorCpuLoadTicks();
    return cpus.stream()
        .filter(cpu -> cpu < ticks.length)
        .mapToLong(cpu -> WORK.stream().mapToLong(type -> ticks[cpu][type.getIndex()]).sum())
        .sum();
  }
}
