package io.triloop.bench.scenario;

import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Routes;
import java.time.Duration;
import java.util.List;

/** Requests that do nothing but wait, as most of a service's do. */
final class Wait implements Scenario {
  private static final int WAIT_MS = 20;

  /** Enough for 200,000 requests a second. */
  private static final int CONNECTIONS = 4096;

  @Override
  public String name() {
    return "wait";
  }

  @Override
  public String question() {
    return "Many requests each wait 20 ms: how many can I hold?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(
                Traffic.http(Request.get("/delay?ms=" + WAIT_MS).expecting(Routes.HELLO))
                    .withConnections(CONNECTIONS))
            .parameter("wait", WAIT_MS + "ms")
            .within(Duration.ofMillis(50))
            .at(15_000)
            .alsoOn(
                "vthread-promise",
                "threads",
                "reactor-native",
                "vthread-native",
                "node",
                "netty",
                "helidon")
            .inQuick());
  }

  @Override
  public void check(TrialRun trial) {
    checkWaited(trial, WAIT_MS);
  }

  /** Records whether even the quickest response at the common rate took the given time. */
  static void checkWaited(TrialRun trial, int millis) {
    double shortest = LoadResult.millis(trial.common().load().latency(), 0);
    // Timers that count whole milliseconds, as Node's do, can fire almost one early.
    trial
        .result()
        .check(
            "Every request waited",
            shortest >= millis - 1,
            "the shortest took " + shortest + " ms");
  }
}
