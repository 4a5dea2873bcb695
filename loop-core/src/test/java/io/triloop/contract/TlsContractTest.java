package io.triloop.contract;

import static io.triloop.contract.IoFixtures.noise;
import static io.triloop.contract.TestCertificate.AUTHORITY;
import static io.triloop.contract.TestCertificate.CLIENT;
import static io.triloop.contract.TestCertificate.LOCALHOST;
import static io.triloop.contract.TestCertificate.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.net.ConnectOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsContractTest extends Contract {
  private static final String LOOPBACK = "127.0.0.1";

  private final AtomicInteger handled = new AtomicInteger();

  private Server echoServer(TlsOptions tls) {
    return runtime
        .net()
        .listenBlocking(
            ListenOptions.port(0).withTls(tls),
            socket -> {
              handled.incrementAndGet();
              for (Bytes data; (data = socket.readSync()) != null; ) {
                socket.writeSync(data);
              }
            })
        .await();
  }

  private Promise<Socket> connect(Server server, TlsOptions tls) {
    return runtime.net().connect(ConnectOptions.to(LOOPBACK, server.port()).withTls(tls));
  }

  private Socket connectPlain(Server server) {
    return runtime.net().connect(LOOPBACK, server.port()).await();
  }

  private static Bytes readToEnd(Socket socket) {
    List<Bytes> parts = new ArrayList<>();
    for (Bytes data; (data = socket.readSync()) != null; ) {
      parts.add(data);
    }
    return Bytes.concat(parts);
  }

  private static Promise<Void> copy(Socket from, Socket to) {
    return Promise.repeatWhile(
        () ->
            from.read()
                .thenCompose(
                    data -> (data == null ? to.end() : to.write(data)).then(sent -> data != null)));
  }

  private static void assertEchoes(Socket socket, Bytes payload) {
    Promise<Void> sent = socket.write(payload).thenCompose(unused -> socket.end());
    assertThat(readToEnd(socket)).isEqualTo(payload);
    sent.await();
    socket.closed().await();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void transfersBothWaysAtOnceAndHalfCloses(boolean blocking) {
    Server server =
        blocking
            ? echoServer(SERVER)
            : runtime.net().listen(ListenOptions.port(0).withTls(SERVER), s -> copy(s, s)).await();
    Socket socket = connect(server, CLIENT).await();
    assertThat(socket.tlsSession().getProtocol()).isEqualTo("TLSv1.3");
    assertEchoes(socket, noise(2 << 20));
    eventually("the server has no connection", () -> server.connections() == 0);
  }

  @Test
  void refusesAWrongHostName() {
    Server server = echoServer(AUTHORITY.issue("other.test", 1).options());
    assertThat(assertRejects(connect(server, CLIENT), "ERR_TLS_CERT_ALTNAME_INVALID"))
        .hasMessageContaining(LOOPBACK + ":" + server.port());
    assertRejects(
        connect(server, TlsOptions.of(CLIENT.context()).withServerName("wrong.test")),
        "ERR_TLS_CERT_ALTNAME_INVALID");
    eventually("the server has no connection", () -> server.connections() == 0);
    assertThat(handled).hasValue(0);
    assertEchoes(connect(server, CLIENT.withServerName("other.test")).await(), noise(10));
  }

  @Test
  void refusesAnUntrustedCertificate() {
    assertRejects(
        connect(echoServer(SERVER), TlsOptions.DEFAULTS), "UNABLE_TO_VERIFY_LEAF_SIGNATURE");
    Server selfSigned = echoServer(TestCertificate.selfSigned("localhost", 1).options());
    assertRejects(connect(selfSigned, CLIENT), "DEPTH_ZERO_SELF_SIGNED_CERT");
    assertEchoes(connect(selfSigned, CLIENT.withoutVerification()).await(), noise(10));
  }

  @Test
  void refusesACertificateOutOfDateEvenIfItIsTrustedItself() {
    TestCertificate expired = TestCertificate.selfSigned("localhost", -1);
    assertRejects(
        connect(echoServer(expired.options()), TlsOptions.trusting(expired.file())),
        "CERT_HAS_EXPIRED");
    assertRejects(
        connect(echoServer(AUTHORITY.issue("localhost", 9).options()), CLIENT),
        "CERT_NOT_YET_VALID");
  }

  @Test
  void choosesTheCertificateByTheNameAskedFor() throws IOException {
    TestCertificate wildcard = AUTHORITY.issue("*.shop.test", 1);
    TestCertificate dotless = AUTHORITY.issue("intranet", 1);
    Server server =
        echoServer(
            SERVER
                .withPem(wildcard.file(), wildcard.keyFile())
                .withPem(dotless.file(), dotless.keyFile()));
    assertThat(presented(server, CLIENT)).isEqualTo(LOCALHOST.certificate());
    assertThat(presented(server, CLIENT.withServerName("WWW.shop.test.")))
        .isEqualTo(wildcard.certificate());
    assertThat(presented(server, CLIENT.withServerName("intranet")))
        .isEqualTo(dotless.certificate());
  }

  private Object presented(Server server, TlsOptions tls) throws IOException {
    return connect(server, tls).await().tlsSession().getPeerCertificates()[0];
  }

  @Test
  void requiresAClientCertificateWhenAsked() {
    TlsOptions tls = SERVER.withTrust(AUTHORITY.file()).withClientCertificateRequired();
    Server server =
        runtime
            .net()
            .listen(
                ListenOptions.port(0).withTls(tls),
                socket -> {
                  handled.incrementAndGet();
                  return socket.write(Bytes.of(socket.tlsSession().getPeerPrincipal().getName()));
                })
            .await();
    // In TLS 1.3 the client has finished before the server judges it.
    Throwable refusal =
        connect(server, CLIENT)
            .thenCompose(Socket::read)
            .<Throwable>then(data -> null)
            .catchError(e -> e)
            .await();
    assertThat(refusal).hasMessageMatching("ERR_SSL_.*_ALERT_.*CERTIFICATE.*");
    assertThat(handled).hasValue(0);
    TestCertificate user = AUTHORITY.issue("billing", 1);
    Socket socket = connect(server, CLIENT.withPem(user.file(), user.keyFile())).await();
    assertThat(readToEnd(socket).text()).isEqualTo("CN=billing");
  }

  @Test
  void reportsTruncationAfterWhatDidArrive() {
    Server server =
        runtime
            .net()
            .listen(
                ListenOptions.port(0).withTls(SERVER),
                socket ->
                    socket
                        .write(Bytes.of("half"))
                        .thenCompose(unused -> socket.read())
                        .thenRun(socket::close))
            .await();
    Socket socket = connect(server, CLIENT).await();
    assertThat(socket.readSync().text()).isEqualTo("half");
    socket.writeSync(Bytes.of("go"));
    assertRejects(socket.read(), "ECONNRESET");
  }

  /** Relays to {@code server} in pieces of up to 40 bytes, and can spoil what the server sends. */
  private Server relay(Server server, AtomicBoolean spoil) {
    return runtime
        .net()
        .listenBlocking(
            0,
            near -> {
              Socket far = connectPlain(server);
              copy(near, far).whenSettled((unused, error) -> {});
              Random sizes = new Random(1);
              for (Bytes data; (data = far.read().catchError(reset -> null).await()) != null; ) {
                byte[] bytes = data.toByteArray();
                if (spoil.get()) {
                  bytes[bytes.length - 1] ^= 1;
                }
                for (int at = 0, size; at < bytes.length; at += size) {
                  size = Math.min(1 + sizes.nextInt(40), bytes.length - at);
                  near.writeSync(Bytes.copyOf(bytes, at, size));
                }
              }
            })
        .await();
  }

  @Test
  void takesRecordsInPieces() {
    Server relay = relay(echoServer(SERVER), new AtomicBoolean());
    assertEchoes(connect(relay, CLIENT).await(), noise(20_000));
  }

  @Test
  void refusesARecordThatWasChanged() {
    AtomicBoolean spoil = new AtomicBoolean();
    Socket socket = connect(relay(echoServer(SERVER), spoil), CLIENT).await();
    socket.writeSync(Bytes.of("a"));
    assertThat(socket.readSync().text()).isEqualTo("a");
    spoil.set(true);
    socket.writeSync(Bytes.of("b"));
    assertRejects(socket.read(), "EPROTO");
  }

  @Test
  void serverDropsHandshakesThatStallCloseOrAreNotTls() {
    Server server = echoServer(SERVER.withHandshakeTimeout(ms(100)));
    Bytes partOfARecord = Bytes.copyOf(new byte[] {22, 3, 1, 1, 0, 1, 0});
    Socket stalled = connectPlain(server);
    stalled.writeSync(partOfARecord);
    Socket closed = connectPlain(server);
    closed.writeSync(partOfARecord);
    closed.close();
    Socket plain = connectPlain(server);
    plain.writeSync(Bytes.of("GET / HTTP/1.1\r\n\r\n"));
    for (Socket socket : List.of(stalled, plain, connectPlain(server))) {
      inRoot(
          () ->
              Promise.repeatWhile(
                  () -> socket.read().then(data -> data != null).catchError(e -> false)));
    }
    eventually("the server has no connection", () -> server.connections() == 0);
    assertThat(handled).hasValue(0);
  }

  @Test
  void clientFailsHandshakesThatStallCloseOrAreNotTls() {
    Server silent = runtime.net().listen(0, Socket::closed).await();
    assertRejects(
        connect(silent, CLIENT.withHandshakeTimeout(ms(50))), "ERR_TLS_HANDSHAKE_TIMEOUT");
    assertRejects(connect(answering(Bytes.EMPTY), CLIENT), "ECONNRESET");
    assertRejects(connect(answering(Bytes.copyOf(new byte[] {22, 3, 3, 1})), CLIENT), "ECONNRESET");
    assertRejects(
        connect(answering(Bytes.of("HTTP/1.1 400 Bad Request\r\n\r\n")), CLIENT),
        "ERR_SSL_WRONG_VERSION_NUMBER");
  }

  private Server answering(Bytes answer) {
    return runtime.net().listen(0, s -> s.read().thenCompose(hello -> s.write(answer))).await();
  }

  @Test
  void anAbortDuringTheHandshakeClosesTheConnection() {
    AbortController controller = new AbortController();
    Server server =
        runtime
            .net()
            .listen(0, s -> s.read().thenRun(controller::abort).thenCompose(unused -> s.read()))
            .await();
    ConnectOptions options = ConnectOptions.to(LOOPBACK, server.port()).withTls(CLIENT);
    assertRejects(runtime.net().connect(options, controller.signal()), "ABORT_ERR");
    eventually("the server has no connection", () -> server.connections() == 0);
  }

  @Test
  void aShutdownDoesNotWaitForHandshakes() {
    Server server = echoServer(SERVER.withHandshakeTimeout(ms(600_000)));
    connectPlain(server);
    eventually("it is counted", () -> server.connections() == 1);
    server.shutdown(ms(600_000)).await();
    assertThat(server.connections()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void servesTheJdksSockets(String protocol) throws IOException {
    int port = echoServer(SERVER).port();
    try (var socket =
        (SSLSocket) CLIENT.context().getSocketFactory().createSocket(LOOPBACK, port)) {
      socket.setTcpNoDelay(true);
      socket.setEnabledProtocols(new String[] {protocol});
      for (String word : List.of("one", "two")) {
        socket.getOutputStream().write(word.getBytes(UTF_8));
        assertThat(socket.getInputStream().readNBytes(3)).asString(UTF_8).isEqualTo(word);
        if (protocol.equals("TLSv1.3")) {
          socket.startHandshake(); // Updates the keys.
        }
      }
      socket.shutdownOutput();
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }
}
