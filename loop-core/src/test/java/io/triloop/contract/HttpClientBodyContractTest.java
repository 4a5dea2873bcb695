package io.triloop.contract;

import static io.triloop.contract.IoFixtures.all;
import static io.triloop.contract.IoFixtures.inChunks;
import static io.triloop.contract.IoFixtures.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.contract.HttpServerContract.Source;
import io.triloop.http.ClientRequest;
import io.triloop.http.HttpHandler;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import io.triloop.stream.ReadStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Streamed bodies in both directions, and HTTPS. */
class HttpClientBodyContractTest extends HttpClientContract {
  private static final String BEGUN = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n";

  private Server serveTls(HttpHandler handler) {
    ListenOptions listen = ListenOptions.port(0).withTls(TestCertificate.SERVER);
    return runtime.http().listen(ServerOptions.of(listen), handler).await();
  }

  private ClientRequest post(ReadStream<Bytes> body) {
    return ClientRequest.of("POST", url).withBody(body);
  }

  @Test
  void readsTheResponseWhileItSendsTheRequest() {
    url = serve(HttpServerContract::echo);
    Bytes payload = noise(16 << 20); // More than the kernel holds in both directions.
    assertThat(fetch(ClientRequest.post(url, payload)).await().body()).isEqualTo(payload);
    Bytes part = payload.slice(0, 1 << 20);
    var response = stream(post(inChunks(runtime, part, 50_000)), AbortSignal.NEVER).await();
    assertThat(all(runtime, response.body()).await()).isEqualTo(part);
  }

  @Test
  void sendsAStreamInChunksUnlessItKnowsItsLength() throws IOException {
    Source source = Source.of("a", "", "bc");
    var response = fetch(post(source));
    Peer peer = accept();
    assertThat(peer.head()).containsIgnoringCase("Transfer-Encoding: chunked\r\n");
    assertThat(peer.readThrough("0\r\n\r\n")).isEqualTo("1\r\na\r\n2\r\nbc\r\n0\r\n\r\n");
    peer.send(OK);
    assertOk(response);
    assertThat(source.destroyed).isFalse();
    response = fetch(post(runtime.streams().from(Bytes.of("xyz"))));
    assertThat(peer.readThrough("xyz")).contains("Content-Length: 3\r\n").endsWith("\r\n\r\nxyz");
    peer.send(OK);
    assertOk(response);
  }

  @Test
  void failsWithAStreamThatFailsOrBreaksItsLength() {
    for (int length : List.of(1, 3)) {
      assertRejects(
          fetch(ClientRequest.of("PUT", url).withBody(Source.of("ab"), length)),
          "ERR_HTTP_CONTENT_LENGTH_MISMATCH");
    }
    RuntimeException failure = new IllegalStateException("the disk is on fire");
    assertThatThrownBy(fetch(post(new Source(index -> Promise.reject(failure))))::await)
        .isSameAs(failure);
  }

  @Test
  void anEarlyRefusalStopsTheUpload() throws IOException {
    Source endless = Source.endless();
    var response = fetch(post(endless));
    Peer peer = accept().answer("HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n");
    assertThat(response.await().status()).isEqualTo(413);
    peer.awaitEnd();
    assertThat(endless.destroyed).isTrue();
  }

  @Test
  void anEarlySuccessWaitsForTheUpload() throws IOException {
    Deferred<Bytes> late = runtime.deferred();
    var response = fetch(post(new Source(i -> i == 0 ? late.promise() : Promise.resolve(null))));
    Peer peer = accept().answer(OK);
    IoFixtures.letItRun(runtime);
    assertThat(response.isSettled()).isFalse();
    late.resolve(Bytes.of("late"));
    assertThat(peer.readThrough("0\r\n\r\n")).contains("late");
    assertOk(response);
  }

  @Test
  void destroysTheStreamOfARequestThatFails() throws IOException {
    listener.close();
    Source source = Source.of("a");
    assertRejects(fetch(post(source)), "ECONNREFUSED");
    eventually("the stream is destroyed", () -> source.destroyed);
  }

  @Test
  void givesPiecesAsTheyComeAndThenReusesTheConnection() throws IOException {
    var response = stream(ClientRequest.get(url), AbortSignal.NEVER);
    Peer peer = accept().answer(BEGUN);
    ReadStream<Bytes> body = response.await().body();
    assertThat(body.length().await()).hasValue(2);
    for (String piece : List.of("o", "k")) {
      peer.send(piece);
      assertThat(read(body).await().text()).isEqualTo(piece);
    }
    assertThat(read(body).await()).isNull();
    var next = get();
    peer.answer(OK);
    assertOk(next);
  }

  @Test
  void aBodyThatIsNotReadHoldsTheServerBackUntilItIsClosed() {
    Source endless = Source.endless();
    url = serve(request -> HttpServerContract.streamed(endless));
    ReadStream<Bytes> body = stream(ClientRequest.get(url), AbortSignal.NEVER).await().body();
    eventually(
        "the server has stopped",
        () -> {
          int before = endless.reads.get();
          IoFixtures.letItRun(runtime);
          return endless.reads.get() == before;
        });
    assertThat(endless.reads.get()).isLessThan(1024);
    body.close();
    eventually("the server has given up", () -> endless.destroyed);
  }

  @Test
  void aStreamedBodyEndsOnAnAbortOrACut() throws IOException {
    AbortController controller = new AbortController();
    var aborted = stream(ClientRequest.get(url), controller.signal());
    Peer peer = accept().answer(BEGUN);
    var piece = doomed(read(aborted.await().body()));
    controller.abort();
    assertRejects(piece, "ABORT_ERR");
    peer.awaitEnd();

    var cut = stream(ClientRequest.get(url), AbortSignal.NEVER);
    peer = accept().answer(BEGUN);
    ReadStream<Bytes> body = cut.await().body();
    peer.close();
    assertRejects(read(body), "ECONNRESET");
  }

  @Test
  void aStreamedBodyThatIsForgottenTimesOutAndFreesItsConnection() {
    use(PATIENT.withMaxConnections(1));
    url =
        serve(
            request ->
                request.path().equals("/")
                    ? HttpServerContract.text("ok")
                    : HttpServerContract.streamed(stalling()));
    var forgotten =
        doomed(stream(ClientRequest.get(url + "/stall").withTimeout(ms(50)), AbortSignal.NEVER));
    forgotten.catchError(tooSlow -> null).await();
    assertOk(get());
    assertRejects(forgotten.thenCompose(response -> read(response.body())), "ETIMEDOUT");
  }

  @Test
  void speaksHttpsOnlyToAServerThatItCanVerify() {
    Server server = serveTls(HttpServerContract::echo);
    url = "https://localhost:" + server.port();
    assertRejects(get(), "UNABLE_TO_VERIFY_LEAF_SIGNATURE");
    use(PATIENT.withTls(TestCertificate.CLIENT.withServerName("wrong.test")));
    assertRejects(get(), "ERR_TLS_CERT_ALTNAME_INVALID");
    use(PATIENT.withTls(TestCertificate.CLIENT));
    for (int size : List.of(1, 300_000, 1)) {
      assertThat(fetch(ClientRequest.post(url, noise(size))).await().body()).isEqualTo(noise(size));
    }
    eventually("one connection served all", () -> server.connections() == 1);
  }

  @Test
  void overTlsOnlyACloseNotifyEndsABodyOfUnknownLength() {
    use(PATIENT.withTls(TestCertificate.CLIENT));
    Server server =
        runtime
            .net()
            .listenBlocking(
                ListenOptions.port(0).withTls(TestCertificate.SERVER),
                socket -> {
                  boolean cut = socket.readSync().text().contains("/cut");
                  socket.writeSync(Bytes.of("HTTP/1.1 200 OK\r\n\r\nok"));
                  if (cut) {
                    socket.close();
                  }
                })
            .await();
    url = "https://127.0.0.1:" + server.port();
    assertOk(get());
    assertRejects(fetch(ClientRequest.get(url + "/cut")), "ECONNRESET");
  }
}
