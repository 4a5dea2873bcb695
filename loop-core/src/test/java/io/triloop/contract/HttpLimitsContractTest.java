package io.triloop.contract;

import static io.triloop.contract.RawHttp.get;
import static io.triloop.contract.RawHttp.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Deferred;
import io.triloop.contract.RawHttp.Reply;
import io.triloop.http.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The server's limits and time-outs, and shutting down. */
class HttpLimitsContractTest extends HttpServerContract {
  private static Reply trickleUntilAnswered(RawHttp client) throws Exception {
    while (!client.hasInput()) {
      client.send("x");
      Thread.sleep(10);
    }
    return client.read();
  }

  @Test
  void refusesToCollectABodyPastItsLimit() throws IOException {
    RawHttp client = serve(DEFAULTS.withMaxBodyBytes(4), this::collect);
    assertThat(client.send(post("Content-Length: 4", "four")).read().body()).isEqualTo("four");
    for (String request :
        new String[] {
          post("Content-Length: 1000000000", ""),
          post("Expect: 100-continue\r\nContent-Length: 5", ""),
          post("Transfer-Encoding: chunked", "3\r\nabc\r\n2\r\nde\r\n")
        }) {
      RawHttp greedy = connect().send(request);
      assertThat(greedy.read().status()).as(request).isEqualTo(413);
      assertThat(greedy.readRest()).isEmpty();
    }
  }

  @Test
  void takesTheHeaderLimitFromTheOptions() throws IOException {
    RawHttp client = serve(DEFAULTS.withMaxHeaderBytes(100_000), this::collect);
    assertThat(client.send(post("A: " + "x".repeat(90_000), "")).read().status()).isEqualTo(200);
    assertThat(client.send(post("A: " + "x".repeat(100_000), "")).read().status()).isEqualTo(431);
  }

  @Test
  void timesOutHeadersThatTrickleIn() throws Exception {
    RawHttp client = serve(DEFAULTS.withHeadersTimeout(ms(50)), this::collect);
    assertThat(trickleUntilAnswered(client.send("GET /")).status()).isEqualTo(408);
    assertThat(client.readRest()).isEmpty();
  }

  @Test
  void timesOutABodyThatTricklesIn() throws Exception {
    RawHttp client = serve(DEFAULTS.withBodyTimeout(ms(50)), this::collect);
    client.send(post("Content-Length: 100000", ""));
    assertThat(trickleUntilAnswered(client).status()).isEqualTo(408);
    assertThat(client.readRest()).isEmpty();
  }

  @Test
  void doesNotBlameTheClientForASlowHandler() throws IOException {
    Duration brief = ms(20);
    var options = DEFAULTS.withHeadersTimeout(brief).withBodyTimeout(brief).withWriteTimeout(brief);
    RawHttp client =
        serve(
            options,
            request -> runtime.timers().sleep(ms(80)).thenCompose(unused -> echo(request)));
    client.send(post("Content-Length: 2", "ok") + get("/"));
    assertThat(client.read().body()).isEqualTo("ok");
    assertThat(client.read().status()).isEqualTo(200);
  }

  @Test
  void closesIdleConnectionsWithoutAWord() throws IOException {
    RawHttp silent = serve(DEFAULTS.withKeepAliveTimeout(ms(50)), this::collect);
    assertThat(silent.readRest()).isEmpty();
    eventually("the connection has closed", () -> server.connections() == 0);
  }

  @Test
  void readsAWaitingRequestBeforeTimingOutAfterAStall() throws Exception {
    CountDownLatch stalled = new CountDownLatch(1);
    CountDownLatch sent = new CountDownLatch(1);
    RawHttp client =
        serve(
            DEFAULTS.withKeepAliveTimeout(ms(400)),
            request -> {
              if (request.path().equals("/stall")) {
                runtime
                    .timers()
                    .setTimeout(
                        () -> {
                          stalled.countDown();
                          for (long until = System.nanoTime() + ms(450).toNanos();
                              sent.getCount() > 0 || System.nanoTime() < until; ) {
                            LockSupport.parkNanos(1_000_000);
                          }
                        },
                        ms(5));
              }
              return text("ok");
            });
    client.send(get("/stall"));
    stalled.await();
    client.send(get("/"));
    sent.countDown();
    assertThat(client.read().body() + client.read().body()).isEqualTo("okok");
  }

  @Test
  void dropsAClientThatTakesNothing() throws IOException {
    Source source = Source.endless();
    serve(DEFAULTS.withWriteTimeout(ms(50)), request -> streamed(source)).send(get("/"));
    eventually("the source is destroyed", () -> source.destroyed);
    eventually("the connection has closed", () -> server.connections() == 0);
  }

  @Test
  void letsRequestsFinishWhenShuttingDown() throws Exception {
    Deferred<Response> slow = runtime.deferred();
    CountDownLatch received = new CountDownLatch(1);
    RawHttp idle =
        serve(
            request -> {
              if (request.path().equals("/")) {
                return text("quick");
              }
              received.countDown();
              return slow.promise();
            });
    idle.send(get("/")).read();
    RawHttp busy = connect().send(get("/slow"));
    received.await();

    var closed = server.shutdown(Duration.ofMinutes(1));
    assertThat(idle.readRest()).isEmpty();
    assertThat(closed.isSettled()).isFalse();
    slow.resolve(Response.text("finished"));
    Reply reply = busy.read();
    assertThat(reply.body()).isEqualTo("finished");
    assertThat(reply.headers()).containsEntry("Connection", "close");
    busy.close();
    closed.await();
  }

  @Test
  void dropsRequestsThatOutlastTheGracePeriod() throws Exception {
    CountDownLatch received = new CountDownLatch(1);
    RawHttp client =
        serve(
            request -> {
              var sleep = runtime.timers().sleep(ms(60_000), request.signal());
              received.countDown();
              return sleep.then(unused -> Response.of(200));
            });
    client.send(get("/"));
    received.await();
    server.shutdown(ms(20)).await();
    assertThat(client.readRest()).isEmpty();
  }
}
