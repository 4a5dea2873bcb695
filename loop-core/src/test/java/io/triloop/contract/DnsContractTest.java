package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.dns.RecordType;
import io.triloop.dns.ResolveOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

class DnsContractTest extends Contract {
  private static final String GOOD = "a.test. A 192.0.2.1";
  private static final String FORGED = "a.test. A 192.0.2.66";

  private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
  private ScriptedDnsServer server;
  private ResolveOptions options;

  @BeforeEach
  void startServer() throws IOException {
    server = new ScriptedDnsServer();
    options = ResolveOptions.DEFAULTS.withServers(server.address()).withTimeout(ms(20_000));
  }

  @AfterEach
  void stopServer() throws IOException {
    gate.complete(true);
    server.close();
  }

  private static org.xbill.DNS.Record parse(String line) throws IOException {
    String[] parts = line.split(" ", 3);
    return org.xbill.DNS.Record.fromString(
        Name.fromString(parts[0]), Type.value(parts[1]), DClass.IN, 60, parts[2], Name.root);
  }

  private static Message reply(Message query, String... answers) throws IOException {
    Message reply = new Message(query.getHeader().getID());
    reply.getHeader().setFlag(Flags.QR);
    reply.addRecord(query.getQuestion(), Section.QUESTION);
    for (String answer : answers) {
      reply.addRecord(parse(answer), Section.ANSWER);
    }
    return reply;
  }

  private static ScriptedDnsServer.Script answering(String... answers) {
    return query -> List.of(reply(query, answers).toWire());
  }

  private static ScriptedDnsServer.Script failing(int rcode) {
    return query -> {
      Message reply = reply(query);
      reply.getHeader().setRcode(rcode);
      return List.of(reply.toWire());
    };
  }

  private <T> Promise<List<T>> resolve(String name, RecordType<T> type) {
    return runtime.dns().resolve(name, type, options);
  }

  private List<String> addresses(String name) {
    return resolve(name, RecordType.A).await().stream().map(InetAddress::getHostAddress).toList();
  }

  @Test
  void lookupAsksTheSystem() {
    assertThat(runtime.dns().lookup("localhost").await()).allMatch(InetAddress::isLoopbackAddress);
    assertThat(runtime.dns().lookupSync("127.0.0.1")).hasSize(1);
    assertRejects(runtime.dns().lookup(""), "ENOTFOUND");
  }

  @Test
  void slowLookupsTakeHalfThePoolSoFilesGoOn(@TempDir Path dir) {
    recreate(RuntimeOptions.DEFAULTS.withPoolSize(4));
    AtomicInteger running = new AtomicInteger();
    for (int i = 0; i < 8; i++) {
      // Stands for a resolver that does not answer, on the lane where lookups run.
      ((AbstractRuntime) runtime)
          .work(
              Lane.SLOW,
              "lookup",
              AbortSignal.NEVER,
              () -> running.incrementAndGet() > 0 && gate.join());
    }
    Promise<List<InetAddress>> queued = runtime.dns().lookup("localhost");
    eventually("half the pool is taken", () -> running.get() == 2);
    runtime.fs().writeFile(dir.resolve("file"), Bytes.of("x")).await();
    assertThat(runtime.fs().readFile(dir.resolve("file")).await().text()).isEqualTo("x");
    assertThat(running).hasValue(2);
    assertThat(queued.isSettled()).isFalse();
    gate.complete(true);
    assertThat(queued.await()).isNotEmpty();
  }

  @Test
  void everyTypeIsResolvedWithThePoolFull() throws IOException {
    recreate(RuntimeOptions.DEFAULTS.withPoolSize(1));
    runtime.offload(gate::join).whenSettled((unused, error) -> {});
    server.overUdp =
        answering(
            GOOD,
            "a.test. AAAA 2001:db8::1",
            "a.test. MX 10 mail.test.",
            "a.test. TXT \"say \\\"hi\\\"\" \"caf\\195\\169\"",
            "_x._tcp.test. SRV 1 2 443 a.test.",
            "www.test. CNAME a.test.");
    assertThat(addresses("A.Test.")).containsExactly("192.0.2.1");
    assertThat(resolve("a.test", RecordType.AAAA).await())
        .containsExactly(InetAddress.getByName("2001:db8::1"));
    assertThat(resolve("a.test", RecordType.MX).await())
        .containsExactly(new RecordType.Mx(10, "mail.test"));
    assertThat(resolve("a.test", RecordType.TXT).await())
        .containsExactly(List.of("say \"hi\"", "café"));
    assertThat(resolve("_x._tcp.test", RecordType.SRV).await())
        .containsExactly(new RecordType.Srv(1, 2, 443, "a.test"));
    assertThat(resolve("www.test", RecordType.CNAME).await()).containsExactly("a.test");
  }

  @Test
  void aliasesAreFollowedAndOtherNamesIgnored() {
    server.overUdp =
        answering(
            "other.test. A 192.0.2.66",
            GOOD,
            "b.test. CNAME a.test.",
            "xn--bcher-kva.test. CNAME b.test.",
            "loop.test. CNAME loop.test.");
    assertThat(addresses("bücher.test")).containsExactly("192.0.2.1");
    assertRejects(resolve("loop.test", RecordType.A), "ENODATA");
  }

  @Test
  void repliesThatDoNotMatchAreIgnored() {
    server.overUdp =
        query -> {
          try (DatagramSocket stranger = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            byte[] fromElsewhere = reply(query, FORGED).toWire();
            stranger.send(
                new DatagramPacket(fromElsewhere, fromElsewhere.length, server.lastClient));
          }
          Message wrongId = reply(query, FORGED);
          wrongId.getHeader().setID(query.getHeader().getID() ^ 1);
          Message notAReply = reply(query, FORGED);
          notAReply.getHeader().unsetFlag(Flags.QR);
          Message wrongQuestion = reply(query, FORGED);
          wrongQuestion.removeAllRecords(Section.QUESTION);
          wrongQuestion.addRecord(parse("b.test. A 192.0.2.66"), Section.QUESTION);
          return List.of(
              new byte[0],
              IoFixtures.noise(300).toByteArray(),
              wrongId.toWire(),
              notAReply.toWire(),
              wrongQuestion.toWire(),
              reply(query, GOOD).toWire());
        };
    assertThat(addresses("a.test")).containsExactly("192.0.2.1");
  }

  @Test
  void aTruncatedReplyIsFetchedOverTcp() {
    String[] many =
        IntStream.range(0, 250).mapToObj(i -> "a.test. A 192.0.2." + i).toArray(String[]::new);
    server.overUdp = query -> List.of(reply(query, many).toWire(512));
    assertRejects(resolve("a.test", RecordType.A), "EBADRESP");
    server.overTcp = answering(many);
    assertThat(addresses("a.test")).hasSize(250);
  }

  @ParameterizedTest
  @CsvSource({
    "NXDOMAIN,ENOTFOUND,1",
    "NOERROR,ENODATA,1",
    "SERVFAIL,ESERVFAIL,3",
    "REFUSED,EREFUSED,3"
  })
  void onlyAServersOwnFailureIsRetried(String rcode, String code, int queries) {
    server.overUdp = failing(Rcode.value(rcode));
    assertThat(assertRejects(resolve("a.test", RecordType.A), code)).hasMessageContaining("a.test");
    assertThat(server.udpQueries).hasValue(queries);
  }

  @Test
  void theNextServerIsAskedWhenOneFails() throws IOException {
    try (ScriptedDnsServer second = new ScriptedDnsServer()) {
      server.overUdp = failing(Rcode.SERVFAIL);
      second.overUdp = answering(GOOD);
      options = options.withServers(server.address(), second.address());
      assertThat(addresses("a.test")).containsExactly("192.0.2.1");
    }
  }

  @Test
  void silenceTimesOutAndLeaksNoSocket() {
    options = options.withTimeout(ms(10)).withTries(5);
    assertRejects(resolve("a.test", RecordType.A), "ETIMEOUT");
    long before = IoFixtures.descriptors("socket:");
    assertThat(assertRejects(resolve("a.test", RecordType.A), "ETIMEOUT"))
        .hasMessageContaining(":" + server.address().getPort());
    eventually("every try was seen", () -> server.udpQueries.get() == 10);
    eventually("the sockets are closed", () -> IoFixtures.descriptors("socket:") <= before);
  }

  @Test
  void anAbortEndsTheQuery() {
    AbortController stop = new AbortController();
    Promise<?> query = runtime.dns().resolve("a.test", RecordType.A, options, stop.signal());
    eventually("it was sent", () -> server.udpQueries.get() == 1);
    stop.abort();
    assertRejects(query, "ABORT_ERR");
    eventually("nothing is left", () -> runtime.activeResources().await().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a..test", ".test"})
  void aBadNameIsRefusedUnsent(String name) {
    assertRejects(resolve(name, RecordType.A), "EBADNAME");
    assertThat(server.udpQueries).hasValue(0);
  }
}
