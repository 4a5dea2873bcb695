package io.triloop.bench.process;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The CPUs that this process may use, and their division between a server and its load. */
public final class Cpus {
  /**
   * One division. Both lists are empty where processes cannot be confined.
   *
   * @param cores how many CPUs the server gets
   * @param disjoint whether no CPU serves both
   */
  public record Split(int cores, List<Integer> server, List<Integer> generator, boolean disjoint) {
    /** Enough threads to outrun the server, leaving a CPU to backends where there is one. */
    public int generatorThreads() {
      return Math.clamp(generator.size() - 1, 1, 3 * cores);
    }
  }

  private final int count;
  private final List<Integer> allowed;

  Cpus(int count, List<Integer> allowed) {
    this.count = count;
    this.allowed = allowed;
  }

  /** Looks at this machine. Call it before confining this process. */
  public static Cpus detect() {
    int count = Runtime.getRuntime().availableProcessors();
    List<Integer> allowed =
        Commands.output("taskset", "-cp", pid())
            .map(text -> parse(text.substring(text.lastIndexOf(':') + 1)))
            .orElse(List.of());
    return new Cpus(count, allowed);
  }

  public int count() {
    return count;
  }

  /** Gives the server its CPUs, and the load the rest. */
  public Split split(int cores) {
    if (allowed.size() < cores) {
      return new Split(cores, List.of(), List.of(), false);
    }
    List<Integer> server = allowed.subList(0, cores);
    List<Integer> rest = allowed.subList(cores, allowed.size());
    if (rest.isEmpty() || cores >= count) {
      return new Split(cores, server, allowed, false);
    }
    // Two hardware threads of one core slow each other down, so prefer the cores left whole.
    List<Integer> apart =
        rest.stream().filter(cpu -> siblings(cpu).stream().noneMatch(server::contains)).toList();
    List<Integer> generator = apart.isEmpty() ? rest : apart;
    // A container's quota can be less than its set of CPUs.
    return new Split(cores, server, generator.stream().limit(count - cores).toList(), true);
  }

  /** Moves every thread of this process, present and future, to the given CPUs. */
  public void confineSelf(List<Integer> cpus) throws IOException {
    // A thread that ends during the call fails it.
    for (int attempt = 0; attempt < 5; attempt++) {
      if (cpus.isEmpty() || Commands.output("taskset", "-acp", text(cpus), pid()).isPresent()) {
        return;
      }
    }
    throw new IOException("taskset could not move the load generator to CPUs " + text(cpus));
  }

  /** Undoes {@link #confineSelf}. */
  public void releaseSelf() throws IOException {
    confineSelf(allowed);
  }

  /** A list as {@code taskset} and Docker take it. */
  public static String text(List<Integer> cpus) {
    return cpus.stream().map(String::valueOf).collect(joining(","));
  }

  static List<Integer> parse(String ranges) {
    return Arrays.stream(ranges.strip().split(","))
        .map(range -> range.split("-"))
        .flatMapToInt(
            ends ->
                IntStream.rangeClosed(
                    Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
        .boxed()
        .toList();
  }

  private static List<Integer> siblings(int cpu) {
    try {
      return parse(
          Files.readString(
              Path.of("/sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list")));
    } catch (IOException e) {
      return List.of(cpu);
    }
  }

  private static String pid() {
    return Long.toString(ProcessHandle.current().pid());
  }
}
