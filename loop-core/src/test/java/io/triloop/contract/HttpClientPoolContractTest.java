package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.ClientRequest;
import io.triloop.http.Response;
import io.triloop.net.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The pool's limits, the one retry, time-outs and aborts. */
class HttpClientPoolContractTest extends HttpClientContract {
  @Test
  void retriesAnIdempotentRequestWhoseConnectionWasClosing() throws IOException {
    Peer closing = pooled();
    var response = fetch(ClientRequest.of("PUT", url).withBody(Bytes.of("body")));
    String first = closing.readThrough("body");
    closing.close();
    Peer fresh = accept();
    assertThat(fresh.readThrough("body")).isEqualTo(first);
    fresh.send(OK);
    assertOk(response);
  }

  @Test
  void retriesOnlyOnce() throws IOException {
    Peer closing = pooled();
    var response = doomed(get());
    closing.answer("").close();
    accept().answer("").close();
    assertRejects(response, "ECONNRESET");
    assertNextRequestOpensAConnection();
  }

  @Test
  void retriesNoPostNoStreamAndNothingThatWasPartlyAnswered() throws IOException {
    ClientRequest streamed =
        ClientRequest.of("PUT", url).withBody(HttpServerContract.Source.of("x"));
    for (ClientRequest request :
        List.of(ClientRequest.of("POST", url), streamed, ClientRequest.get(url))) {
      Peer closing = pooled();
      var response = doomed(fetch(request));
      closing.answer(request.method().equals("GET") ? "HTTP/1.1 2" : "").close();
      assertRejects(response, "ECONNRESET");
    }
    assertNextRequestOpensAConnection();
  }

  @Test
  void doesNotUseAConnectionThatEndedOrSpokeWhileIdle() throws IOException {
    for (boolean speaks : List.of(false, true)) {
      use(PATIENT);
      Peer idle = pooled();
      idle.send(speaks ? "HTTP/1.1 408 Timeout\r\nContent-Length: 0\r\n\r\n" : "");
      idle.socket().shutdownOutput();
      if (!RUNTIME.equals("vthread")) {
        idle.awaitEnd(); // An event loop notices at once; a blocking socket is asked before use.
      }
      var response = fetch(ClientRequest.of("POST", url));
      accept().answer(OK);
      assertOk(response);
    }
  }

  @Test
  void closesIdleConnectionsInTime() throws IOException {
    use(PATIENT.withIdleTimeout(ms(10)));
    pooled().awaitEnd();
    assertNextRequestOpensAConnection();
  }

  @Test
  void queuesUpToItsLimitAndThenRefuses() throws IOException {
    use(PATIENT.withMaxConnections(1).withMaxWaiting(1));
    var first = get();
    Peer peer = accept();
    peer.head();
    var others = List.of(doomed(get()), doomed(get()));
    assertRejects(inRootRace(others), "ERR_HTTP_QUEUE_FULL");
    peer.send(OK).answer(OK);
    assertOk(first);
    assertOk(runtime.root().call(() -> Promise.any(others)));
  }

  private <T> Promise<T> inRootRace(List<Promise<T>> inputs) {
    return runtime.root().call(() -> Promise.race(inputs));
  }

  @Test
  void aRequestThatGivesUpWaitingIsNeverSent() throws IOException {
    use(PATIENT.withMaxConnections(1).withMaxWaiting(1));
    var first = get();
    Peer peer = accept();
    peer.head();
    for (int i = 0; i < 2; i++) {
      assertRejects(fetch(ClientRequest.get(url + "late").withTimeout(ms(5))), "ETIMEDOUT");
    }
    peer.send(OK);
    assertOk(first);
    var next = fetch(ClientRequest.get(url + "next"));
    assertThat(peer.head()).startsWith("GET /next ");
    peer.send(OK);
    assertOk(next);
  }

  @Test
  void aTimeOutCoversTheWholeResponseAndFreesItsPlace() {
    use(PATIENT.withMaxConnections(1));
    url =
        serve(
            request ->
                request.path().equals("/")
                    ? HttpServerContract.text("ok")
                    : HttpServerContract.streamed(stalling()));
    var response = fetch(ClientRequest.get(url + "/stall?secret").withTimeout(ms(50)));
    assertThat(assertRejects(response, "ETIMEDOUT"))
        .hasMessageContaining("GET " + url + "/stall")
        .hasMessageNotContaining("secret");
    assertOk(get());
  }

  @Test
  void onVthreadABlockingCallerReadsTheSocketItselfAndAnywhereItCanBeInterrupted()
      throws Exception {
    Peer peer = pooled();
    FutureTask<?> call = new FutureTask<>(() -> client.getSync(url));
    Thread caller = Thread.startVirtualThread(call);
    peer.head();
    String waitsIn = RUNTIME.equals("vthread") ? "SocketChannelImpl.read" : "Promise.await";
    eventually(
        "it waits in " + waitsIn, () -> Arrays.toString(caller.getStackTrace()).contains(waitsIn));
    caller.interrupt();
    assertThatThrownBy(call::get).hasMessageContaining("ABORT_ERR");
    peer.awaitEnd();
  }

  @Test
  void anAbortClosesTheConnectionAndIsNotRetried() throws IOException {
    Peer peer = pooled();
    AbortController controller = new AbortController();
    var response = doomed(fetch(ClientRequest.get(url), controller.signal()));
    peer.head();
    controller.abort();
    assertRejects(response, "ABORT_ERR");
    peer.awaitEnd();
    assertRejects(fetch(ClientRequest.get(url), controller.signal()), "ABORT_ERR");
    assertNextRequestOpensAConnection();
  }

  @Test
  void closingLetsRequestsFinishAndRefusesNewOnes() throws IOException {
    var busy = get();
    Peer busyPeer = accept();
    busyPeer.head();
    Peer idle = pooled();
    client.close();
    idle.awaitEnd();
    assertRejects(get(), "ERR_STREAM_DESTROYED");
    busyPeer.send(OK).awaitEnd();
    assertOk(busy);
  }

  @Test
  void closingTheRuntimeRejectsWhatIsPending() throws IOException {
    use(PATIENT.withMaxConnections(1));
    var pending = List.of(doomed(get()), doomed(get()));
    Peer peer = accept();
    peer.head();
    runtime.close();
    pending.forEach(response -> assertRejects(response, "ERR_RUNTIME_CLOSED"));
    peer.awaitEnd();
  }

  @Test
  void runWaitsForARequestButNotForAnIdleConnection() throws InterruptedException {
    Thread server = Thread.startVirtualThread(() -> assertDoesNotThrow(() -> accept().answer(OK)));
    List<String> bodies = new ArrayList<>();
    runtime.run(() -> get().thenAccept(response -> bodies.add(response.body().text())));
    assertThat(bodies).containsExactly("ok");
    server.join();
  }

  @Test
  void manyContextsShareAFewConnections() {
    use(PATIENT.withMaxConnections(4));
    Set<Integer> ports = ConcurrentHashMap.newKeySet();
    Server server =
        runtime
            .http()
            .listen(
                0,
                request -> {
                  ports.add(request.remoteAddress().getPort());
                  return Promise.resolve(Response.text(request.path()));
                })
            .await();
    String base = "http://127.0.0.1:" + server.port();
    IntStream.range(0, 20)
        .mapToObj(user -> runtime.spawn(() -> askInTurn(base, "/" + user + "/")))
        .toList()
        .forEach(Promise::await);
    assertThat(ports).hasSizeBetween(1, 4);
  }

  private boolean askInTurn(String base, String prefix) {
    for (int i = 0; i < 20; i++) {
      ClientRequest request = ClientRequest.get(base + prefix + i).withTimeout(Duration.ZERO);
      var response = blocking ? client.fetchSync(request) : client.fetch(request).await();
      assertThat(response.body().text()).isEqualTo(prefix + i);
    }
    return true;
  }

  @Test
  void abortsThatRaceResponsesLoseNoConnectionAndMixUpNone() {
    use(PATIENT.withMaxConnections(2));
    int port =
        runtime.http().listen(0, r -> Promise.resolve(Response.text(r.path()))).await().port();
    String base = "http://127.0.0.1:" + port;
    for (int round = 0; round < 40; round++) {
      AbortController controller = new AbortController();
      var racing =
          IntStream.range(0, 4)
              .mapToObj(i -> doomed(fetch(ClientRequest.get(base + "/x"), controller.signal())))
              .toList();
      LockSupport.parkNanos(round * 10_000L);
      controller.abort();
      racing.forEach(response -> response.catchError(aborted -> null).await());
      assertThat(fetch(ClientRequest.get(base + "/y")).await().body().text()).isEqualTo("/y");
    }
  }
}
