package io.triloop.bench.cli;

import io.triloop.bench.compare.Collector;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.input.SizeConverter;
import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.Containers;
import io.triloop.bench.process.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code compare} that say how every server runs. */
final class ServerTerms {
  /** For code, thread stacks and direct buffers. */
  private static final long LEAST_BESIDE_HEAP = 256 << 20;

  @Option(names = "--cores", paramLabel = "N", description = "CPUs for each server (default: 1).")
  @Nullable Integer cores;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description = "Heap of each server (default: 512MiB).")
  @Nullable Long heap;

  @Option(
      names = "--gc",
      paramLabel = "NAME",
      description = "serial, parallel, g1, z or shenandoah (default: serial on one core, else g1).")
  @Nullable String collector;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "A further JDK, 21 or later, to run every contender on. May be repeated.")
  List<Path> jdks = new ArrayList<>();

  @Option(
      names = "--jfr",
      description = "Add a trial for each contender with a recording and a flame graph.")
  boolean jfr;

  @Option(
      names = "--container",
      paramLabel = "IMAGE",
      description =
          "Run each server in a container of this image, which must have Java 21 or later.")
  @Nullable String image;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description =
          "Memory limit of each container (default: twice the heap, at least 256MiB more).")
  @Nullable Long memory;

  /** Sets what was given, in place of what the plan or a workload says. */
  void applyLimitsTo(Plan plan) {
    if (cores != null) {
      plan.cores(cores);
    }
    if (heap != null) {
      plan.heap(heap);
    }
  }

  void applyTo(Plan plan) {
    applyLimitsTo(plan);
    if (collector != null) {
      plan.collector(Collector.named(collector));
    }
    if (jfr) {
      plan.profiled();
    }
    if (image != null) {
      useContainers(plan, image);
    } else if (memory != null) {
      throw new UsageException("--memory limits a container; give --container too, or use --heap");
    } else {
      plan.jdks(
          Stream.concat(Stream.of(Jdk.current()), jdks.stream().map(Jdk::at)).distinct().toList());
    }
  }

  private void useContainers(Plan plan, String name) {
    if (!jdks.isEmpty()) {
      throw new UsageException("with --container the image's Java is used; leave out --jdk");
    }
    long heapBytes = plan.heapBytes();
    long limit =
        Objects.requireNonNullElse(memory, heapBytes + Math.max(heapBytes, LEAST_BESIDE_HEAP));
    if (limit <= heapBytes) {
      throw new UsageException(
          "--memory must be more than the heap of " + Units.formatSize(heapBytes));
    }
    plan.detail("container image", name).detail("container memory", Units.formatSize(limit));
    Optional<String> unavailable = Containers.unavailable();
    if (unavailable.isPresent()) {
      plan.prevent("--container " + unavailable.get());
    } else {
      Containers containers = Containers.of(name, limit, plan.cores());
      plan.launcher(containers).jdks(List.of(containers.jdk()));
    }
  }
}
