package io.triloop.bench.scenario;

import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.input.Units;
import io.triloop.bench.load.Traffic;
import java.util.List;

/** The runtime alone, with no codec. The generator checks every byte that comes back. */
final class TcpEcho implements Scenario {
  private static final int MESSAGE_BYTES = 128;

  @Override
  public String name() {
    return "tcp-echo";
  }

  @Override
  public String question() {
    return "What does a round trip cost in the model itself, with no HTTP stack?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .serverArguments("--tcp-echo")
            .sending(Traffic.echo(MESSAGE_BYTES))
            .parameter("message", Units.formatSize(MESSAGE_BYTES))
            .within(Plaintext.TARGET)
            .at(40_000)
            .alsoOn("reactor-native", "vthread-native")
            .inQuick());
  }
}
