package io.triloop.bench.soak;

import io.triloop.bench.input.Units;
import io.triloop.bench.load.Trust;
import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import io.triloop.bench.process.Launcher;
import io.triloop.bench.scenario.SelfSigned;
import io.triloop.bench.server.Setup;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One runtime's soak: its servers in a JVM of their own, and the clients in this one. */
public final class Soak {
  private static final Duration SETTLING = Duration.ofSeconds(20);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

  private Soak() {}

  /**
   * What a soak found.
   *
   * @param visits how many connections of each kind were made
   * @param resources a line for each, with its figures before and after
   */
  public record Outcome(
      String runtime, Map<String, Long> visits, List<String> resources, List<String> faults) {
    public boolean passed() {
      return faults.isEmpty();
    }

    @Override
    public String toString() {
      List<String> lines = new ArrayList<>(List.of(runtime + (passed() ? ": passed" : ": FAILED")));
      lines.add(
          visits.entrySet().stream()
              .map(kind -> kind.getValue() + " " + kind.getKey())
              .collect(Collectors.joining(", ")));
      lines.addAll(resources);
      faults.forEach(fault -> lines.add("fault: " + fault));
      return String.join(System.lineSeparator() + "  ", lines);
    }
  }

  public static Outcome run(Setup setup, Duration duration, long seed, PrintWriter progress)
      throws IOException, InterruptedException {
    progress.println("Soaking " + setup.id() + " for " + Units.formatDuration(duration));
    progress.flush();
    Path scratch = Files.createTempDirectory("triloop-soak");
    scratch.toFile().deleteOnExit();
    Files.write(scratch.resolve(SoakRoutes.FILE), Payload.of(SoakRoutes.FILE_BYTES));
    SelfSigned identity = SelfSigned.createIn(scratch);
    try (Stream<Path> made = Files.list(scratch)) {
      made.forEach(file -> file.toFile().deleteOnExit());
    }
    Launch launch =
        Launch.java(Jdk.current().java(), SoakServer.class.getName(), scratch)
            .plusJvmOptions(List.of("-Xmx192m", "-XX:+ExitOnOutOfMemoryError"))
            .plusArguments(
                List.of(
                    setup.id(),
                    scratch.toString(),
                    identity.certificate().toString(),
                    identity.key().toString()));
    try (ChildProcess server = new ChildProcess(Launcher.LOCAL, launch)) {
      return soak(setup.id(), server, identity, duration, seed);
    }
  }

  private static Outcome soak(
      String name, ChildProcess server, SelfSigned identity, Duration duration, long seed)
      throws InterruptedException {
    List<String> faults = new ArrayList<>();
    List<String> resources = List.of();
    Map<String, Long> visits = Map.of();
    try {
      server.awaitReady();
      Ports ports = new Ports(server.ownSettings(), Trust.only(identity.certificate()));
      Crowd crowd = new Crowd(ports, seed);
      crowd.makeEveryVisit();
      Holdings before = settle(server, Holdings::isAtRest);
      crowd.visitFor(duration);
      visits = crowd.visits();
      faults.addAll(crowd.faults());
      Holdings after = settle(server, now -> now.leaksSince(before).isEmpty());
      resources = after.describeSince(before);
      faults.addAll(after.leaksSince(before));
    } catch (IOException e) {
      faults.add("the server failed: " + e.getMessage());
    }
    if (!server.log().isEmpty()) {
      faults.add("the server logged:" + System.lineSeparator() + server.log());
    }
    return new Outcome(name, visits, resources, faults);
  }

  /** Closes linger and handlers finish after their clients have left, so this gives them time. */
  private static Holdings settle(ChildProcess server, Predicate<Holdings> done)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + SETTLING.toNanos();
    while (true) {
      Thread.sleep(BETWEEN_LOOKS);
      Holdings now = Holdings.of(server);
      if (done.test(now) || System.nanoTime() - deadline > 0) {
        return now;
      }
    }
  }
}
