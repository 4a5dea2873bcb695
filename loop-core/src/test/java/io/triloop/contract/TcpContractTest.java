package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.net.ConnectOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import io.triloop.net.SocketOptions;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpContractTest extends Contract {
  private static final String LOOPBACK = "127.0.0.1";

  static Promise<Void> echo(Socket socket) {
    return Promise.repeatWhile(
        () ->
            socket
                .read()
                .thenCompose(
                    data ->
                        data == null
                            ? Promise.resolve(false)
                            : socket.write(data).then(unused -> true)));
  }

  private static void echoBlocking(Socket socket) {
    for (Bytes data; (data = socket.readSync()) != null; ) {
      socket.writeSync(data);
    }
  }

  private Server echoServer(ListenOptions options, boolean blocking) {
    return (blocking
            ? runtime.net().listenBlocking(options, TcpContractTest::echoBlocking)
            : runtime.net().listen(options, TcpContractTest::echo))
        .await();
  }

  private Server silentServer() {
    return runtime.net().listen(0, Socket::closed).await();
  }

  private Socket connect(Server server) {
    return runtime.net().connect(LOOPBACK, server.port()).await();
  }

  private static Bytes readToEnd(Socket socket) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Bytes data; (data = socket.readSync()) != null; ) {
      all.writeBytes(data.toByteArray());
    }
    return Bytes.copyOf(all.toByteArray());
  }

  private static Bytes random(int length) {
    byte[] data = new byte[length];
    new Random(length).nextBytes(data);
    return Bytes.copyOf(data);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void transfersBothWaysAtOnce(boolean blocking) {
    // Far more than the kernel buffers, so that neither side finishes unless both move.
    Bytes payload = random(24 << 20);
    Socket socket = connect(echoServer(ListenOptions.port(0), blocking));
    Promise<Void> sent = socket.write(payload).thenCompose(unused -> socket.end());
    assertThat(readToEnd(socket)).isEqualTo(payload);
    sent.await();
    socket.closed().await();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void partialWritesArriveOnceAndInOrder(boolean blocking) {
    SocketOptions tiny = SocketOptions.DEFAULTS.withBufferSize(4096);
    Server server = echoServer(ListenOptions.port(0).withSocket(tiny), blocking);
    Socket socket =
        runtime.net().connect(ConnectOptions.to(LOOPBACK, server.port()).withSocket(tiny)).await();
    Bytes payload = random(100_000);
    List<Promise<Void>> writes = new ArrayList<>();
    for (int at = 0; at < payload.length(); at += 997) {
      writes.add(socket.write(payload.slice(at, Math.min(at + 997, payload.length()))));
    }
    writes.add(socket.end());
    assertThat(readToEnd(socket)).isEqualTo(payload);
    Promise.all(writes).await();
  }

  @Test
  void answersAfterThePeerHalfCloses() {
    Server server =
        runtime
            .net()
            .listenBlocking(0, socket -> socket.writeSync(Bytes.of(readToEnd(socket).text() + "!")))
            .await();
    Socket socket = connect(server);
    socket.writeSync(Bytes.of("done"));
    socket.end().await();
    assertThat(readToEnd(socket).text()).isEqualTo("done!");
    assertRejects(socket.write(Bytes.of("late")), "ERR_STREAM_WRITE_AFTER_END");
  }

  @Test
  void aTimerFiresAndWritesDuringABlockingRead() {
    Server server =
        runtime
            .net()
            .listenBlocking(
                0,
                socket -> {
                  runtime.timers().setTimeout(() -> socket.write(Bytes.of("tick")), ms(5));
                  socket.writeSync(socket.readSync());
                })
            .await();
    Socket socket = connect(server);
    assertThat(socket.readSync().text()).isEqualTo("tick");
    socket.writeSync(Bytes.of("tock"));
    assertThat(readToEnd(socket).text()).isEqualTo("tock");
  }

  @Test
  void connectionsShareOnePromise() {
    CompletableFuture<Promise<Bytes>> shared = new CompletableFuture<>();
    CompletableFuture<Bytes> gate = new CompletableFuture<>();
    AtomicInteger arrived = new AtomicInteger();
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  shared.complete(runtime.from(gate));
                  arrived.incrementAndGet();
                  var context = io.triloop.Context.current();
                  return shared
                      .join()
                      .thenCompose(
                          value -> socket.write(context.isCurrent() ? value : Bytes.of("strayed")));
                })
            .await();
    List<Socket> clients = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      clients.add(connect(server));
    }
    eventually("all are waiting", () -> arrived.get() == 20);
    gate.complete(Bytes.of("shared"));
    clients.add(connect(server));
    assertThat(clients).allSatisfy(c -> assertThat(readToEnd(c).text()).isEqualTo("shared"));
  }

  @Test
  void aPeerThatNeverReadsPausesTheProducer() throws Exception {
    AtomicLong written = new AtomicLong();
    Bytes chunk = random(16_384);
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket ->
                    Promise.repeatWhile(
                        () -> socket.write(chunk).then(x -> written.addAndGet(16_384) < 1L << 30)))
            .await();
    Socket idle = connect(server);
    long seen;
    do {
      seen = written.get();
      Thread.sleep(100);
    } while (seen == 0 || seen != written.get());
    assertThat(seen).isLessThan(32 << 20);
    idle.close();
    eventually("the server notices", () -> server.connections() == 0);
  }

  @Test
  void anAbortedReadClosesTheConnection() {
    Socket socket = connect(echoServer(ListenOptions.port(0), false));
    AbortController controller = new AbortController();
    Promise<Bytes> read = socket.read(controller.signal());
    assertRejects(socket.read(), "ERR_READ_PENDING");
    controller.abort();
    assertRejects(read, "ABORT_ERR");
    socket.closed().await();
    assertRejects(socket.write(Bytes.of("x")), "ABORT_ERR");
  }

  @Test
  void anAbortedWriteClosesTheConnection() {
    Socket socket = connect(silentServer());
    assertRejects(socket.write(random(32 << 20), runtime.timers().abortAfter(ms(30))), "ETIMEDOUT");
    socket.closed().await();
  }

  @Test
  void anAbortedConnectLeavesNothingOpen() {
    Server server = echoServer(ListenOptions.port(0), false).unref();
    AtomicInteger aborted = new AtomicInteger();
    runtime.run(
        () -> {
          for (int hops = 0; hops < 20; hops++) {
            AbortController controller = new AbortController();
            runtime
                .net()
                .connect(ConnectOptions.to(LOOPBACK, server.port()), controller.signal())
                .thenAccept(Socket::close)
                .catchError(
                    error -> {
                      aborted.incrementAndGet();
                      return null;
                    });
            Promise<Void> delay = Promise.done();
            for (int i = 0; i < hops; i++) {
              delay = delay.thenRun(() -> {});
            }
            delay.thenRun(controller::abort);
          }
        });
    assertThat(aborted).hasPositiveValue();
  }

  @Test
  void anIdleSocketTimesOut() {
    Socket socket = connect(silentServer()).setTimeout(ms(20));
    assertThat(assertRejects(socket.read(), "ETIMEDOUT")).hasMessageContaining(LOOPBACK);
  }

  @Test
  void errorsNameTheAddress() {
    Server server = silentServer();
    String address = LOOPBACK + ":" + server.port();
    assertThat(assertRejects(runtime.net().listen(server.port(), Socket::closed), "EADDRINUSE"))
        .hasMessageContaining(address);
    server.close();
    server.closed().await();
    assertThat(assertRejects(runtime.net().connect(LOOPBACK, server.port()), "ECONNREFUSED"))
        .hasMessageContaining(address);
    assertThat(runtime.net().listen(server.port(), Socket::closed).await().port())
        .isEqualTo(server.port());
  }

  @Test
  void aResetIsReported() throws Exception {
    try (ServerSocket peer = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Socket socket = runtime.net().connect(LOOPBACK, peer.getLocalPort()).await();
      Promise<Bytes> read = socket.read();
      try (java.net.Socket accepted = peer.accept()) {
        accepted.setSoLinger(true, 0);
      }
      assertRejects(read, "ECONNRESET");
    }
  }

  @Test
  void speaksIpv6() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(probe.isBound()).isTrue();
    } catch (java.io.IOException e) {
      Assumptions.abort("this machine has no IPv6 loopback");
    }
    Server server = echoServer(ListenOptions.port(0).withHost("::1"), false);
    Socket socket = runtime.net().connect("::1", server.port()).await();
    socket.writeSync(Bytes.of("six"));
    assertThat(socket.readSync().text()).isEqualTo("six");
    assertThat(socket.remoteAddress()).isEqualTo(server.address());
  }

  @Test
  void connectsByName() {
    Server server = echoServer(ListenOptions.port(0), false);
    Socket socket = runtime.net().connect("localhost", server.port()).await();
    assertThat(socket.remoteAddress().getPort()).isEqualTo(server.port());
  }

  @Test
  void shedsConnectionsPastItsCapAndRecovers() throws Exception {
    Server server = echoServer(ListenOptions.port(0).withMaxConnections(1), false);
    Socket first = connect(server);
    eventually("the first is in", () -> server.connections() == 1);
    try (var refused = new java.net.Socket(InetAddress.getLoopbackAddress(), server.port())) {
      assertThat(refused.getInputStream().read()).isEqualTo(-1);
    }
    first.close();
    eventually("there is room", () -> server.connections() == 0);
    Socket next = connect(server);
    next.writeSync(Bytes.of("in"));
    assertThat(next.readSync().text()).isEqualTo("in");
  }

  @Test
  void aFailingHandlerCostsOnlyItsConnection() {
    Server server =
        runtime.net().listen(0, socket -> Promise.reject(new IllegalStateException("bug"))).await();
    assertThat(connect(server).readSync()).isNull();
    assertThat(logged).singleElement().satisfies(e -> assertThat(e.getThrown()).hasMessage("bug"));
    logged.clear();
  }

  @Test
  void shutdownLetsConnectionsFinishUntilItsGraceIsOver() {
    Server server = echoServer(ListenOptions.port(0), true);
    Socket socket = connect(server);
    socket.writeSync(Bytes.of("a"));
    socket.readSync();
    Promise<Void> closed = server.shutdown(ms(30_000));
    socket.writeSync(Bytes.of("b"));
    assertThat(socket.readSync().text()).isEqualTo("b");
    assertThat(closed.isSettled()).isFalse();
    socket.close();
    closed.await();

    Server impatient = echoServer(ListenOptions.port(0), true);
    Socket lingering = connect(impatient);
    eventually("it is in", () -> impatient.connections() == 1);
    impatient.shutdown(ms(10)).await();
    assertThat(lingering.readSync()).isNull();
  }

  @Test
  void closingTheRuntimeSettlesSocketsAndServers() {
    Server server = echoServer(ListenOptions.port(0), true);
    Socket socket = connect(silentServer());
    connect(server).writeSync(Bytes.of("x"));
    runtime.close();
    assertRejects(socket.write(Bytes.of("x")), "ERR_RUNTIME_CLOSED");
    server.closed().await();
    socket.closed().await();
  }
}
