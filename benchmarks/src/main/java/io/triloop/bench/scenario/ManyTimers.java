package io.triloop.bench.scenario;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.process.Sample;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** The server sets the timers, and measures against its own clock how late each fires. */
final class ManyTimers implements Scenario {
  private static final int COUNT = 100_000;
  private static final int SHORTEST_MS = 2000;
  private static final int WARM_UP_SHORTEST_MS = 250;
  private static final int PATIENCE_MS = 60_000;

  private record Lateness(long pendingAtOnce, long least, long p50, long p99, long most) {}

  @Override
  public String name() {
    return "timers";
  }

  @Override
  public String question() {
    return "How late are timers, with 100,000 pending?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .parameter("timers", COUNT)
            .parameter("delays", SHORTEST_MS + "ms to " + 2 * SHORTEST_MS + "ms")
            .note(
                "In promise style a timer is a setTimeout; in blocking style it is a sleeping thread.")
            .alsoOn("vthread-promise"));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    long warm = System.nanoTime() + trial.profile().minWarmUp().toNanos();
    while (System.nanoTime() < warm) {
      swarm(trial, COUNT / 4, WARM_UP_SHORTEST_MS);
    }
    trial.server().memory(); // So that every contender starts with an empty young generation.
    Sample before = trial.server().sample();
    Lateness late = swarm(trial, COUNT, SHORTEST_MS);
    double cpuNanos = trial.server().sample().since(before).cpuNanos();
    trial
        .result()
        .metric(new Metric("Lateness p99", late.p99() / 1e6, "ms", Better.LOWER, true))
        .metric(new Metric("CPU per timer", cpuNanos / 1e3 / COUNT, "µs", Better.LOWER, true))
        .metric(new Metric("Lateness p50", late.p50() / 1e6, "ms", Better.LOWER, false))
        .metric(new Metric("Greatest lateness", late.most() / 1e6, "ms", Better.LOWER, false))
        .check(
            "All were pending at once",
            late.pendingAtOnce() == COUNT,
            late.pendingAtOnce() + " were set when the first fired")
        .check(
            "None fired early",
            late.least() >= 0,
            "the promptest was " + late.least() + " ns late");
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return profile.minWarmUp().plusMillis(2 * SHORTEST_MS + 500);
  }

  private static Lateness swarm(TrialRun trial, int count, int shortestMs) throws IOException {
    InetSocketAddress server = trial.server().address();
    URI uri =
        URI.create(
            "http://"
                + server.getHostString()
                + ":"
                + server.getPort()
                + "/timers?count="
                + count
                + "&ms="
                + shortestMs);
    URLConnection connection = uri.toURL().openConnection(Proxy.NO_PROXY);
    connection.setReadTimeout(PATIENCE_MS);
    try (InputStream body = connection.getInputStream()) {
      String text = new String(body.readAllBytes(), US_ASCII);
      long[] figures =
          Pattern.compile(" ").splitAsStream(text).mapToLong(Long::parseLong).toArray();
      return new Lateness(figures[0], figures[1], figures[2], figures[3], figures[4]);
    }
  }
}
