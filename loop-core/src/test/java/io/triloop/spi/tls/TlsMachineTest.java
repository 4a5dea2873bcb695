package io.triloop.spi.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Bytes;
import io.triloop.contract.TestCertificate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLEngine;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TlsMachineTest {
  private static SSLEngine clientEngine(String protocol) {
    SSLEngine engine = Engines.client(TestCertificate.CLIENT, "localhost", 443);
    engine.setEnabledProtocols(new String[] {protocol});
    return engine;
  }

  private static TlsMachine server() {
    return new TlsMachine(Engines.server(TestCertificate.SERVER));
  }

  /** Carries all that {@code from} has to say, cut at random, and returns what was decrypted. */
  private static Bytes carry(TlsMachine from, TlsMachine to, Random cuts) throws IOException {
    List<Bytes> plain = new ArrayList<>();
    for (Bytes records; (records = from.takeOutput()) != null; ) {
      for (int at = 0, end; at < records.length() && to.needsRecords(); at = end) {
        end = Math.min(records.length(), at + 1 + cuts.nextInt(1 << cuts.nextInt(17)));
        to.receive(records.slice(at, end));
        plain.add(to.takeInput());
      }
    }
    return Bytes.concat(plain);
  }

  private static void shakeHands(TlsMachine client, TlsMachine server, Random cuts)
      throws IOException {
    for (int flight = 0; flight < 3; flight++) {
      carry(client, server, cuts);
      carry(server, client, cuts);
    }
    assertThat(client.isEstablished() && server.isEstablished()).isTrue();
  }

  @Property(seed = "20", tries = 40)
  void recordsMayBeCutAnywhere(
      @ForAll long seed, @ForAll boolean old, @ForAll @IntRange(max = 200_000) int size)
      throws IOException {
    Random random = new Random(seed);
    TlsMachine client = new TlsMachine(clientEngine(old ? "TLSv1.2" : "TLSv1.3"));
    TlsMachine server = server();
    shakeHands(client, server, random);
    byte[] data = new byte[size];
    random.nextBytes(data);
    Bytes payload = Bytes.copyOf(data);
    client.send(new Bytes[] {payload.slice(0, size / 3), Bytes.EMPTY, payload.slice(size / 3)});
    assertThat(carry(client, server, random)).isEqualTo(payload);
    assertThat(payload.toByteArray()).isEqualTo(data);
    client.endOutput();
    carry(client, server, random);
    assertThat(server.isInputEnded()).isTrue();
  }

  @Property(seed = "21", tries = 300)
  void noiseEndsInFailure(@ForAll long seed) {
    Random random = new Random(seed);
    TlsMachine server = server();
    byte[] noise = new byte[70_000];
    random.nextBytes(noise);
    System.arraycopy(new byte[] {22, 3, 3, 0}, 0, noise, 0, random.nextInt(5));
    for (int at = 0, size; at < 69_000 && server.needsRecords(); at += size) {
      size = 1 + random.nextInt(1 << random.nextInt(10));
      server.receive(Bytes.copyOf(noise, at, size));
    }
    assertThat(server.failure()).isNotNull();
  }

  @Test
  void aServerRefusesToRenegotiate() throws IOException {
    SSLEngine engine = clientEngine("TLSv1.2");
    TlsMachine client = new TlsMachine(engine);
    TlsMachine server = server();
    shakeHands(client, server, new Random(1));
    carry(new TlsMachine(engine), server, new Random(1));
    assertThat(server.failure()).hasMessageContaining("renegotiate");
  }

  @Test
  void keyUpdatesWhoseAnswersPileUpEndTheConnection() throws IOException {
    SSLEngine engine = clientEngine("TLSv1.3");
    TlsMachine server = server();
    shakeHands(new TlsMachine(engine), server, new Random(1));
    for (int updates = 0; updates < 10_000 && server.needsRecords(); updates++) {
      server.receive(new TlsMachine(engine).takeOutput());
    }
    assertThat(server.failure()).hasMessageContaining("does not read");
  }
}
