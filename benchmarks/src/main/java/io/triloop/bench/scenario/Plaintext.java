package io.triloop.bench.scenario;

import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Routes;
import java.time.Duration;
import java.util.List;

/** The smallest HTTP exchange. The generator checks every body. */
final class Plaintext implements Scenario {
  static final Request REQUEST =
      Request.get("/plaintext").withHeader("Accept: text/plain").expecting(Routes.HELLO);
  static final Duration TARGET = Duration.ofMillis(10);

  @Override
  public String name() {
    return "plaintext";
  }

  @Override
  public String question() {
    return "What does an HTTP request cost when the handler does nothing?";
  }

  @Override
  public List<Variant> variants() {
    Traffic traffic = Traffic.http(REQUEST);
    return List.of(
        Variant.named("keep-alive")
            .sending(traffic)
            .within(TARGET)
            .at(30_000)
            .inQuick()
            .alsoOn(
                "vthread-promise",
                "reactor-codec",
                "reactor-native",
                "vthread-native",
                "node",
                "netty",
                "helidon"),
        Variant.named("pipelined")
            .sending(traffic.withPipeline(16))
            .within(TARGET)
            .at(40_000)
            .synthetic(),
        Variant.named("multi-core")
            .sending(traffic.withConnections(512))
            .within(TARGET)
            .at(40_000)
            .onManyCores()
            .alsoOn("loop-cluster"));
  }
}
