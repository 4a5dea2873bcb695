package io.triloop.bench.scenario;

import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Routes;
import java.time.Duration;
import java.util.List;

/** A library that holds its caller's thread. Promise handlers offload it; blocking ones call it. */
final class BlockingCall implements Scenario {
  private static final int BLOCK_MS = 5;
  private static final int SIZED_POOL = 256;

  @Override
  public String name() {
    return "blocking-library";
  }

  @Override
  public String question() {
    return "What happens when a library blocks its thread, with and without synchronized?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        variant("own-pool", "/library")
            .note("Each model has its default pool, so this mostly measures the size of that.")
            .alsoOn("reactor-vt")
            .at(400),
        variant("sized-pool", "/library")
            .serverArguments("--pool", Integer.toString(SIZED_POOL))
            .parameter("pool", SIZED_POOL)
            .note("Blocking handlers call the library on their own thread, and use no pool.")
            .at(5_000),
        variant("synchronized", "/library/synchronized")
            .note(
                "The library blocks inside a monitor that nobody contends for. Before Java 24 that pins a virtual thread's carrier.")
            .onlyOn("vthread", "threads")
            .at(5_000));
  }

  private static Variant variant(String name, String path) {
    Request request = Request.get(path + "?ms=" + BLOCK_MS).expecting(Routes.HELLO);
    return Variant.named(name)
        .sending(Traffic.http(request).withConnections(1024))
        .within(Duration.ofMillis(30))
        .parameter("blocks for", BLOCK_MS + "ms");
  }

  @Override
  public void check(TrialRun trial) {
    Wait.checkWaited(trial, BLOCK_MS);
  }
}
