package io.triloop.bench.scenario;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.input.Units;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.result.Series;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Downloads that together are 16 times the default heap, read at the pace of a poor link. */
final class SlowReaders implements Scenario {
  private static final int READERS = 64;
  private static final int FILE_BYTES = 128 << 20;
  private static final int BYTES_PER_TICK = 16 << 10;
  private static final Duration TICK = Duration.ofMillis(100);
  private static final int TICKS_PER_SAMPLE = 5;
  private static final int PATIENCE_MS = 20_000;

  @Override
  public String name() {
    return "slow-readers";
  }

  @Override
  public String question() {
    return "Does memory stay flat when clients read slowly?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(Traffic.http(Request.get("/pipe?name=small")).withConnections(16))
            .parameter("readers", READERS)
            .parameter("file", Units.formatSize(FILE_BYTES))
            .parameter(
                "each reads",
                Units.formatSize(BYTES_PER_TICK) + " every " + Units.formatDuration(TICK))
            .note(
                "Memory is live heap and direct buffers. The kernel's socket buffers are not counted."));
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    Files.write(fixture.scratch().resolve("small"), Traffic.filler(256 << 10));
    try (var sparse = new RandomAccessFile(fixture.scratch().resolve("huge").toFile(), "rw")) {
      sparse.setLength(FILE_BYTES);
    }
    fixture.serverArguments("--files", fixture.scratch().toString());
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    // Loads the classes and fills the buffer pools, which would otherwise count against the
    // readers.
    trial.checkResponses(trial.run(Schedule.closed(Duration.ofSeconds(1))).load());
    Footprint before = Footprint.of(trial.server().memory());
    List<InputStream> readers = new ArrayList<>();
    for (int i = 0; i < READERS; i++) {
      readers.add(download(trial));
    }
    List<Double> seconds = new ArrayList<>();
    List<Double> held = new ArrayList<>();
    long start = System.nanoTime();
    long received = 0;
    int ticks = ticks(trial.profile());
    for (int tick = 1; tick <= ticks; tick++) {
      for (InputStream reader : readers) {
        received += reader.readNBytes(BYTES_PER_TICK).length;
      }
      LockSupport.parkNanos(TICK.toNanos());
      if (tick % TICKS_PER_SAMPLE == 0) {
        Footprint growth = Footprint.of(trial.server().memory()).since(before);
        seconds.add((System.nanoTime() - start) / 1e9);
        held.add((double) growth.heap() + growth.direct());
      }
    }
    double most = held.stream().mapToDouble(Double::doubleValue).max().orElseThrow();
    double lateGrowth = held.getLast() - held.get(held.size() / 2 - 1);
    trial
        .result()
        .memory(trial.server().memory())
        .series(new Series("Memory held for the readers", "B", seconds, held))
        .metric(new Metric("Memory per slow reader", most / READERS, "B", Better.LOWER, true))
        .metric(
            new Metric(
                "Growth per reader in the second half",
                lateGrowth / READERS,
                "B",
                Better.NEITHER,
                false))
        .check(
            "The readers were slow, and all were served",
            received == (long) READERS * ticks * BYTES_PER_TICK,
            "each read "
                + Units.formatSize(received / READERS)
                + " of "
                + Units.formatSize(FILE_BYTES)
                + " in "
                + Math.round(seconds.getLast())
                + " s");
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return TICK.multipliedBy(ticks(profile)).plusSeconds(2);
  }

  private static int ticks(Profile profile) {
    return profile.verdicts() ? 50 : 10;
  }

  private static InputStream download(TrialRun trial) throws IOException {
    Socket socket = trial.closeLater(new Socket());
    socket.setReceiveBufferSize(2 * BYTES_PER_TICK);
    socket.setSoTimeout(PATIENCE_MS);
    socket.connect(trial.server().address(), PATIENCE_MS);
    socket
        .getOutputStream()
        .write("GET /pipe?name=huge HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
    return socket.getInputStream();
  }
}
