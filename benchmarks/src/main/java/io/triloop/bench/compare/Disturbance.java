package io.triloop.bench.compare;

import static java.util.stream.Collectors.toSet;

import io.triloop.bench.process.Sample;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oshi.hardware.CentralProcessor.TickType;

/**
 * Notices other programs, or other guests of a hypervisor, using the CPUs that a server was given.
 */
final class Disturbance {
  private static final double TOLERATED_SHARE = 0.15;
  private static final List<TickType> WORK = List.of(TickType.USER, TickType.NICE, TickType.SYSTEM);
  private static final List<TickType> STOLEN = List.of(TickType.STEAL);

  private final List<Integer> cpus;
  private final Sample start;
  private final long workedAtStart;
  private final long stolenAtStart;
  private final Map<ProcessHandle, Long> othersAtStart;

  /** Starts to watch. With no CPUs named, it notices nothing. */
  Disturbance(List<Integer> cpus, Sample server) {
    this.cpus = cpus;
    start = server;
    workedAtStart = nanosIn(WORK, cpus);
    stolenAtStart = stolenNanos(cpus);
    othersAtStart = cpuNanosOfOtherPrograms();
  }

  boolean happenedUntil(Sample server) {
    Sample own = server.since(start);
    // A CPU's work is sampled at the kernel's tick, with which an evenly spaced load can fall in
    // step. A program's is exact, but may have been on other CPUs. So both must agree.
    long onTheseCpus = nanosIn(WORK, cpus) - workedAtStart - own.cpuNanos();
    long byOthers =
        cpuNanosOfOtherPrograms().entrySet().stream()
            .mapToLong(now -> now.getValue() - othersAtStart.getOrDefault(now.getKey(), 0L))
            .sum();
    long lost = Math.max(0, Math.min(onTheseCpus, byOthers)) + stolenNanos(cpus) - stolenAtStart;
    return lost > TOLERATED_SHARE * own.nanos() * cpus.size();
  }

  /** How long a hypervisor has kept these CPUs from running, in all. */
  static long stolenNanos(List<Integer> cpus) {
    return nanosIn(STOLEN, cpus);
  }

  private static long nanosIn(List<TickType> types, List<Integer> cpus) {
    long[][] millis = Machine.HARDWARE.getProcessor().getProcessorCpuLoadTicks();
    return cpus.stream()
        .filter(cpu -> cpu < millis.length)
        .mapToLong(cpu -> types.stream().mapToLong(type -> millis[cpu][type.getIndex()]).sum())
        .map(sum -> sum * 1_000_000)
        .sum();
  }

  private static Map<ProcessHandle, Long> cpuNanosOfOtherPrograms() {
    ProcessHandle self = ProcessHandle.current();
    Set<ProcessHandle> children = self.descendants().collect(toSet());
    Map<ProcessHandle, Long> nanos = new HashMap<>();
    ProcessHandle.allProcesses()
        .filter(process -> !process.equals(self) && !children.contains(process))
        .forEach(
            process ->
                process
                    .info()
                    .totalCpuDuration()
                    .map(Duration::toNanos)
                    .ifPresent(used -> nanos.put(process, used)));
    return nanos;
  }
}
