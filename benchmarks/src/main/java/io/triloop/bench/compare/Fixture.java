package io.triloop.bench.compare;

import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Cpus;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import io.triloop.bench.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the trials of one variant share. A scenario fills it in {@link Scenario#prepare}; all of it
 * is released after the variant's last trial, or on Ctrl-C.
 */
public final class Fixture {
  private final Variant variant;
  private final Cpus.Split cpus;
  private final Cleanup cleanup;
  private final Path scratch;
  private final Map<String, String> settled;
  private final List<BiFunction<Contender, Launch, Launch>> changes = new ArrayList<>();
  private Traffic traffic;
  private boolean hasResources;
  private @Nullable ChildProcess backend;

  Fixture(Variant variant, Cpus.Split cpus, Cleanup cleanup, Map<String, String> settled)
      throws IOException {
    this.settled = settled;
    this.variant = variant;
    this.cpus = cpus;
    this.cleanup = cleanup;
    traffic = variant.traffic();
    Path folder = Files.createTempDirectory("triloop-");
    scratch = folder;
    cleanup.add(() -> delete(folder));
  }

  /** The variant. Parameters and notes added to it now still reach the report. */
  public Variant variant() {
    return variant;
  }

  /**
   * Makes a parameter of something that is found by measuring, such as a calibration, and returns
   * it. A resumed run gets the value that its earlier trials had.
   */
  public String settle(String name, Supplier<?> finder) {
    String value = Objects.requireNonNullElseGet(settled.get(name), () -> finder.get().toString());
    variant.parameter(name, value);
    return value;
  }

  /** An empty folder that servers can read. */
  public Path scratch() {
    return scratch;
  }

  /** Which CPUs the server has, and which the generator shares with backends. */
  public Cpus.Split cpus() {
    return cpus;
  }

  public Traffic traffic() {
    return traffic;
  }

  /** Replaces the variant's traffic, to add a TLS context made just now for one. */
  public void sending(Traffic traffic) {
    this.traffic = traffic;
  }

  /** Adds to every contender's command line. */
  public void serverArguments(String... arguments) {
    changeLaunch((contender, launch) -> launch.plusArguments(List.of(arguments)));
  }

  /** Changes anything about how a contender starts: arguments, environment, main class. */
  public void changeLaunch(BiFunction<Contender, Launch, Launch> change) {
    changes.add(change);
  }

  /**
   * Starts a main class that speaks the servers' protocol, on the generator's CPUs. Its CPU is
   * recorded in each step, and capacity is flagged where it was the limit.
   */
  public ChildProcess startBackend(Class<?> main, String... arguments) throws IOException {
    Launch launch =
        Launch.java(Jdk.current().java(), main.getName(), scratch)
            .plusJvmOptions(List.of("-Xms256m", "-Xmx256m", "-XX:+UseSerialGC"))
            .plusArguments(List.of(arguments))
            .onCpus(cpus.generator());
    ChildProcess started = closeLater(new ChildProcess(Launcher.LOCAL, launch));
    try {
      started.awaitReady();
    } catch (IOException e) {
      throw new IOException(
          "the backend did not start: " + e.getMessage() + "\n" + started.log(), e);
    }
    backend = started;
    return started;
  }

  /** Takes over a resource, such as a container. */
  public <T extends AutoCloseable> T closeLater(T resource) throws IOException {
    hasResources = true;
    return cleanup.add(resource);
  }

  /** Whether something that the scenario started may need the generator's CPUs too. */
  boolean sharesGeneratorCpus() {
    return hasResources;
  }

  @Nullable ChildProcess backend() {
    return backend;
  }

  Launch adapt(Contender contender, Launch launch) {
    for (BiFunction<Contender, Launch, Launch> change : changes) {
      launch = change.apply(contender, launch);
    }
    return launch;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
