package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.input.Units;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;

/** Files from the page cache, read for every request. */
final class FileServing implements Scenario {
  private static final int SMALL = 4 << 10;
  private static final int LARGE = 1 << 20;

  @Override
  public String name() {
    return "file";
  }

  @Override
  public String question() {
    return "What does it cost to read small files whole, and to pipe large ones to the response?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        variant("small", SMALL, 128)
            .within(Duration.ofMillis(20))
            .at(8_000)
            .alsoOn("node")
            .inQuick(),
        variant("large", LARGE, 64).within(Duration.ofMillis(50)).at(300));
  }

  private static Variant variant(String name, int bytes, int connections) {
    return Variant.named(name)
        .sending(Traffic.http(request(name, Traffic.filler(bytes))).withConnections(connections))
        .parameter("file", Units.formatSize(bytes))
        .note("The file is in the page cache: this measures the path to it, not a disk.");
  }

  private static Request request(String variant, byte[] content) {
    String route = variant.equals("small") ? "/file" : "/pipe";
    return Request.get(route + "?name=" + variant).expecting(content);
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    write(fixture, original(fixture));
    fixture.serverArguments("--files", fixture.scratch().toString());
  }

  /** A server that kept the file in memory would go on sending the old content. */
  @Override
  public void check(TrialRun trial) throws IOException {
    byte[] changed = Traffic.filler(SMALL - 1);
    write(trial.fixture(), changed);
    Traffic traffic = Traffic.http(request(trial.variant().name(), changed)).withConnections(1);
    LoadResult after;
    try {
      after = trial.connect(traffic).run(Schedule.open(100, Duration.ofMillis(20)));
    } finally {
      write(trial.fixture(), original(trial.fixture()));
    }
    trial
        .result()
        .check(
            "The file is read for each request",
            after.failed() == 0,
            after.completed() + " of " + after.scheduled() + " responses showed a change to it");
  }

  private static byte[] original(Fixture fixture) {
    return Traffic.filler(fixture.variant().name().equals("small") ? SMALL : LARGE);
  }

  private static void write(Fixture fixture, byte[] content) throws IOException {
    Files.write(fixture.scratch().resolve(fixture.variant().name()), content);
  }
}
