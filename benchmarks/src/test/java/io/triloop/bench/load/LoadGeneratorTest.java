package io.triloop.bench.load;

import static io.triloop.bench.load.ScriptedServer.OK;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.process.Commands;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadGeneratorTest {
  private static final Traffic GET =
      Traffic.http(Request.get("/").expecting("ok")).withConnections(4).withTimeout(ofSeconds(30));

  @Test
  void aStallShowsInEveryRequestThatWasDueDuringIt() throws Exception {
    AtomicInteger count = new AtomicInteger();
    try (var server =
        ScriptedServer.http(
            line -> {
              if (count.incrementAndGet() == 20) {
                Thread.sleep(500);
              }
              return OK;
            })) {
      LoadResult result = run(server, GET.withConnections(1), Schedule.open(200, ofSeconds(1)));
      assertThat(result.completed()).isEqualTo(200);
      // A generator that waited with the server would have seen one slow request, and a fast p99.
      assertThat(result.latencyMs(99)).isGreaterThan(480);
      assertThat(result.latencyMs(75)).isGreaterThan(230);
    }
  }

  @Test
  void requestsThatTimeOutOrAreNeverSentStayInTheTail() throws Exception {
    try (var server =
        ScriptedServer.raw(
            socket -> socket.getInputStream().transferTo(OutputStream.nullOutputStream()))) {
      LoadResult result =
          run(server, GET.withTimeout(ofMillis(200)), Schedule.open(1000, ofMillis(200)));
      assertThat(result.scheduled()).isEqualTo(200);
      assertThat(result.failures()).containsOnlyKeys(Failure.TIMED_OUT, Failure.UNSENT);
      assertThat(result.completed()).isZero();
      assertThat(result.latencyMs(0)).isGreaterThan(199);
      assertThat(result.keptUp()).isFalse();
    }
  }

  @Test
  void quickFailuresDoNotImproveLatencyAndTheConnectionIsReplaced() throws Exception {
    AtomicInteger count = new AtomicInteger();
    try (var server =
        ScriptedServer.http(
            line ->
                switch (count.incrementAndGet() % 10) {
                  case 0 -> null;
                  case 1 -> OK.replace("200", "503");
                  default -> OK;
                })) {
      LoadResult result = run(server, GET, Schedule.open(1000, ofMillis(100)));
      assertThat(result.completed()).isEqualTo(80);
      assertThat(result.failed(Failure.CLOSED)).isEqualTo(10);
      assertThat(result.failed(Failure.WRONG)).isEqualTo(10);
      assertThat(result.latencyMs(81)).isGreaterThanOrEqualTo(30_000);
    }
  }

  @Test
  void aServerThatGoesAwayRefusesTheRest() throws Exception {
    ScriptedServer server =
        ScriptedServer.http(line -> OK.replace("OK", "OK\r\nConnection: close"));
    try (var load = LoadGenerator.connect(server.address(), GET.withConnections(1))) {
      assertThat(load.run(Schedule.open(1000, ofMillis(20))).completed()).isEqualTo(20);
      assertThat(server.accepted).hasValue(20);
      server.close();
      assertThat(load.run(Schedule.open(1000, ofMillis(100))).failed(Failure.REFUSED))
          .isGreaterThan(0);
    }
  }

  @Test
  void aPipelinedMixOnTwoThreadsKeepsItsWeightsPhasesAndClasses() throws Exception {
    Traffic mix =
        Traffic.http(
                Request.get("/a").weighing(9).expecting("ok"), Request.get("/b").expecting("no"))
            .withConnections(5)
            .withPipeline(4)
            .withTimeout(ofSeconds(30));
    try (var server =
            ScriptedServer.http(line -> line.contains("/a") ? OK : OK.replace("ok", "no"));
        var load =
            LoadGenerator.connect(server.address(), mix, new LoadGenerator.Options(2, false, 7))) {
      LoadResult result =
          load.run(Schedule.open(8000, ofMillis(100)).then(2000, ofMillis(100)), ofMillis(100));
      assertThat(result.completed()).isEqualTo(1000);
      assertThat(result.latencyByClass().get("/b").getTotalCount()).isBetween(98L, 102L);
      assertThat(result.series()).extracting(LoadResult.Interval::scheduled).startsWith(800L, 200L);
      assertThat(result.series().stream().mapToLong(LoadResult.Interval::completed).sum())
          .isEqualTo(1000);
    }
  }

  @Test
  void aClosedLoopKeepsToItsConcurrency() throws Exception {
    AtomicInteger active = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    try (var server =
        ScriptedServer.http(
            line -> {
              most.accumulateAndGet(active.incrementAndGet(), Math::max);
              Thread.sleep(5);
              active.decrementAndGet();
              return OK;
            })) {
      LoadResult result = run(server, GET, Schedule.closed(2, ofMillis(300)));
      assertThat(result.failed()).isZero();
      assertThat(most.get()).isBetween(1, 2);
    }
  }

  @Test
  void messagesLargerThanTheSocketBuffersAreEchoedWhole() throws Exception {
    try (var server = ScriptedServer.raw(ScriptedServer::echo)) {
      Traffic large = Traffic.echo(16 << 20).withConnections(1).withTimeout(ofSeconds(30));
      assertThat(run(server, large, Schedule.open(100, ofMillis(20))).completed()).isEqualTo(2);
    }
  }

  @Test
  void tlsCarriesLargeMessagesAndChecksTheCertificateAndName(@TempDir Path folder)
      throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    assertThat(
            Commands.output(
                keytool,
                "-genkeypair",
                "-alias",
                "a",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "secret",
                "-keystore",
                store.toString()))
        .isPresent();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    Path certificate = Files.write(folder.resolve("a.der"), keys.getCertificate("a").getEncoded());
    var managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, "secret".toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    var listener =
        context
            .getServerSocketFactory()
            .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
    try (var server = new ScriptedServer(listener, ScriptedServer::echo)) {
      Traffic echo = Traffic.echo(300_000).withConnections(2).withTimeout(ofSeconds(30));
      Traffic trusting = echo.withTls(Trust.only(certificate));
      assertThat(run(server, trusting, Schedule.open(100, ofMillis(50))).completed()).isEqualTo(5);
      assertThatThrownBy(() -> LoadGenerator.connect(server.address(), echo.withTls(Trust.jdk())))
          .isInstanceOf(SSLHandshakeException.class);
      var otherName = new InetSocketAddress("localhost", server.address().getPort());
      assertThatThrownBy(() -> LoadGenerator.connect(otherName, trusting))
          .isInstanceOf(SSLHandshakeException.class);
    }
  }

  @Test
  void aShortageOfDescriptorsOrPortsSaysWhatToRaise() {
    assertThat(SocketLimits.shortage(2_000_000_000)).get().asString().contains("ulimit -n");
    assertThatThrownBy(
            () -> SocketLimits.rethrowIfExhausted(new SocketException("Too many open files")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("ulimit -n");
    assertThatThrownBy(() -> SocketLimits.rethrowIfExhausted(new BindException()))
        .hasMessageContaining("ip_local_port_range");
  }

  private static LoadResult run(ScriptedServer server, Traffic traffic, Schedule schedule)
      throws IOException {
    try (var load = LoadGenerator.connect(server.address(), traffic)) {
      return load.run(schedule);
    }
  }
}
