package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.load.Trust;
import java.io.IOException;
import java.util.List;

/** {@link Plaintext} over HTTPS. The generator verifies the server's certificate. */
final class Tls implements Scenario {
  @Override
  public String name() {
    return "tls";
  }

  @Override
  public String question() {
    return "What does a request cost over TLS?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .within(Plaintext.TARGET)
            .note(
                "All use the JDK's TLS, on connections that are kept alive: handshakes are not measured.")
            .at(15_000));
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    SelfSigned identity = SelfSigned.createIn(fixture.scratch());
    fixture.serverArguments(
        "--cert", identity.certificate().toString(), "--key", identity.key().toString());
    fixture.sending(Traffic.http(Plaintext.REQUEST).withTls(Trust.only(identity.certificate())));
  }
}
