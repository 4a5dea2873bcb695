package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Measurement;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadGenerator;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.peer.Peer;
import io.triloop.bench.process.Sample;
import io.triloop.bench.server.Routes;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** Three parallel calls to a backend. In 1% of requests one is too slow, and must be cancelled. */
final class FanOut implements Scenario {
  private static final int CALL_MS = 5;
  private static final int SLOW_CALL_MS = 2000;
  private static final int DEADLINE_MS = 200;

  /** Long, or a server that is cold would cancel every call, and never get past reconnecting. */
  private static final int PROMPT_DEADLINE_MS = 4000;

  private static final int PROBES = 20;
  private static final Duration BACKEND_WARM_UP = Duration.ofSeconds(2);
  private static final Request PROMPT =
      request(CALL_MS, PROMPT_DEADLINE_MS)
          .named("prompt")
          .weighing(99)
          .expecting(Routes.HELLO.repeat(3));
  private static final Request SLOW =
      request(SLOW_CALL_MS, DEADLINE_MS).named("slow").expectingStatus(504);

  @Override
  public String name() {
    return "fan-out";
  }

  @Override
  public String question() {
    return "What do three calls to a backend cost, with a slow tail, a deadline and cancellation?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(Traffic.http(PROMPT, SLOW).withConnections(512))
            .within(Duration.ofMillis(30))
            .allowing(SLOW.name(), Duration.ofMillis(DEADLINE_MS + 50))
            .parameter("backend call", CALL_MS + "ms")
            .parameter("slow call", SLOW_CALL_MS + "ms, in 1% of requests")
            .parameter(
                "deadline", DEADLINE_MS + "ms for those, " + PROMPT_DEADLINE_MS + "ms for the rest")
            .alsoOn("reactor-native", "vthread-native")
            .at(3_000));
  }

  private static Request request(int slowestMs, int deadlineMs) {
    return Request.get(
        "/fan-out?ms=" + CALL_MS + "&slowest=" + slowestMs + "&deadline=" + deadlineMs);
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    InetSocketAddress backend = fixture.startBackend(Peer.class, "netty", "--port", "0").address();
    fixture.serverArguments("--backend-port", Integer.toString(backend.getPort()));
    // Otherwise the first contender alone would meet a cold backend.
    try (LoadGenerator load =
        LoadGenerator.connect(backend, Traffic.http(Request.get("/delay?ms=1")))) {
      load.run(Schedule.closed(BACKEND_WARM_UP));
    }
  }

  @Override
  public void check(TrialRun trial) throws IOException {
    Measurement common = trial.common();
    double calls = common.backend() == null ? 0 : common.backend().counter("calls");
    long answered = common.load().completed();
    trial
        .result()
        .check(
            "Each request made three calls",
            calls >= 2.97 * answered,
            Math.round(calls) + " calls for " + answered + " responses");

    Sample before = trial.backend().sample();
    LoadResult slow =
        trial
            .connect(Traffic.http(SLOW).withConnections(PROBES))
            .run(Schedule.open(10 * PROBES, Duration.ofMillis(100)));
    // A response can overtake the close of its call's connection, so let another request pass.
    trial.run(Schedule.closed(1, Duration.ofMillis(DEADLINE_MS)));
    long cancelled = Math.round(trial.backend().sample().since(before).counter("cancelled"));
    trial
        .result()
        .check(
            "The backend saw the cancellations",
            slow.failed() == 0 && cancelled >= PROBES,
            cancelled + " calls cancelled for " + slow.completed() + " missed deadlines");
  }
}
