package io.triloop.contract;

import static io.triloop.contract.RawHttp.get;
import static io.triloop.contract.RawHttp.post;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.contract.RawHttp.Reply;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.io.EOFException;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** Streamed bodies, backpressure, and what happens when either side fails. */
class HttpBodyContractTest extends HttpServerContract {
  private static int onceSteady(IntSupplier count) throws InterruptedException {
    eventually("the count has begun", () -> count.getAsInt() > 0);
    for (int before = -1; before != count.getAsInt(); Thread.sleep(100)) {
      before = count.getAsInt();
    }
    return count.getAsInt();
  }

  private void assertLoggedOnce(String message) {
    eventually("the failure is logged", () -> !logged.isEmpty());
    assertThat(logged).hasSize(1);
    assertThat(logged.removeFirst().getThrown()).hasMessageContaining(message);
  }

  @Test
  void echoesMoreThanTheBufferedLimitInBothDirectionsAtOnce() throws Exception {
    String body =
        new Random(1)
            .ints(1 << 16, 0, 256)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString()
            .repeat(200);
    RawHttp client = serve(DEFAULTS.withMaxBodyBytes(10), HttpServerContract::echo);
    var sending =
        new FutureTask<>(() -> client.send(post("Content-Length: " + body.length(), body)));
    Thread.ofPlatform().start(sending);
    assertThat(client.read().body().equals(body)).isTrue();
    sending.get();
  }

  @Test
  void sendsEachItemAsItComes() throws IOException {
    Deferred<Bytes> second = runtime.deferred();
    Source source =
        new Source(
            index ->
                switch (index) {
                  case 0 -> Promise.resolve(Bytes.EMPTY);
                  case 1 -> second.promise();
                  default -> Promise.resolve(null);
                });
    RawHttp client = serve(request -> streamed(source)).send(get("/"));
    assertThat(client.readHead().headers()).containsEntry("Transfer-Encoding", "chunked");
    second.resolve(Bytes.of("event"));
    assertThat(client.readChunk()).isEqualTo("event");
    assertThat(client.readChunk()).isEmpty();
  }

  @Test
  void pausesTheSourceForASlowClientAndDestroysItWhenThatLeaves() throws Exception {
    Source source = Source.endless();
    RawHttp client = serve(request -> streamed(source)).send(get("/"));
    assertThat(onceSteady(source.reads::get)).as("64 KiB blocks").isLessThan(400);
    client.close();
    eventually("the source is destroyed", () -> source.destroyed);
    eventually("the connection has closed", () -> server.connections() == 0);
  }

  @Test
  void pausesAClientThatPipelinesWithoutReading() throws Exception {
    AtomicInteger handled = new AtomicInteger();
    Response large = Response.of(200).withBody(Bytes.copyOf(new byte[256 * 1024]));
    RawHttp client =
        serve(
            request -> {
              handled.incrementAndGet();
              return Promise.resolve(large);
            });
    client.send(get("/").repeat(1000));
    assertThat(onceSteady(handled::get)).isLessThan(100);
  }

  @Test
  void destroysTheStreamOfAResponseWhoseClientLeftBeforeIt() throws IOException {
    Deferred<Request> received = runtime.deferred();
    Deferred<Response> late = runtime.deferred();
    RawHttp client =
        serve(
            request -> {
              received.resolve(request);
              return late.promise();
            });
    client.send(get("/"));
    Request request = received.promise().await();
    assertThat(request.signal().aborted()).isFalse();
    client.reset();
    eventually("the signal aborts", () -> request.signal().aborted());
    Source source = Source.endless();
    late.resolve(Response.of(200).withBody(source));
    eventually("the source is destroyed", () -> source.destroyed);
  }

  @Test
  void saysNothingOfAHandlerThatGivesUpBecauseItsClientDid() throws IOException {
    Deferred<Void> waiting = runtime.deferred();
    RawHttp client =
        serve(
            request -> {
              Promise<Void> sleep = runtime.timers().sleep(ms(60_000), request.signal());
              waiting.resolve(null);
              return sleep.then(unused -> Response.text("too late"));
            });
    client.send(get("/"));
    waiting.promise().await();
    client.close();
    eventually("the connection has closed", () -> server.connections() == 0);
    assertThat(logged).isEmpty();
  }

  @Test
  void failsTheBodyWhenTheClientResetsInTheMiddleOfIt() throws IOException {
    Deferred<Promise<Bytes>> reading = runtime.deferred();
    RawHttp client =
        serve(
            request -> {
              Promise<Bytes> body = request.bytes();
              reading.resolve(body);
              return body.then(Response.of(200)::withBody);
            });
    client.send(post("Content-Length: 10", "half"));
    Promise<Bytes> body = reading.promise().await();
    client.reset();
    assertRejects(body, "ECONNRESET");
  }

  @Test
  void answersAFailedHandlerWithABare500AndLivesOn() throws IOException {
    RawHttp client =
        serve(
            request ->
                switch (request.path()) {
                  case "/throws" -> throw new IOException("secret");
                  case "/rejects" -> Promise.reject(new AssertionError("secret"));
                  case "/stream" ->
                      streamed(new Source(i -> Promise.reject(new IOException("secret"))));
                  case "/null" -> Promise.resolve(null);
                  case "/header" ->
                      Promise.resolve(Response.of(302).withHeader("Location", "a\r\nb"));
                  default -> text("alive");
                });
    String[][] cases = {
      {"/throws", "secret"},
      {"/rejects", "secret"},
      {"/stream", "secret"},
      {"/null", "no response"},
      {"/header", "U+000D"}
    };
    for (String[] failure : cases) {
      Reply reply = client.send(get(failure[0])).read();
      assertThat(reply.status()).isEqualTo(500);
      assertThat(reply.body()).isEqualTo("Internal Server Error\n");
      assertLoggedOnce(failure[1]);
    }
    assertThat(client.send(get("/")).read().body()).isEqualTo("alive");
  }

  @Test
  void neverPassesOffABrokenStreamAsComplete() throws IOException {
    Source failing =
        new Source(
            i -> i == 0 ? Promise.resolve(Bytes.of("a")) : Promise.reject(new IOException("disk")));
    serve(
        request ->
            switch (request.path()) {
              case "/fails" -> streamed(failing);
              case "/short" -> Promise.resolve(Response.of(200).withBody(Source.of("a"), 2));
              default -> Promise.resolve(Response.of(200).withBody(Source.of("a", "bc"), 2));
            });
    for (String path : new String[] {"/fails", "/short", "/long"}) {
      assertThatThrownBy(connect().send(get(path))::read).isInstanceOf(EOFException.class);
      assertLoggedOnce(path.equals("/fails") ? "disk" : "ERR_HTTP_CONTENT_LENGTH_MISMATCH");
    }
  }

  @Test
  void rejectsReadsOnceTheResponseIsComplete() throws IOException {
    Deferred<Request> received = runtime.deferred();
    RawHttp client =
        serve(
            request -> {
              received.resolve(request);
              return text("done");
            });
    client.send(post("Content-Length: 4", "body")).read();
    assertRejects(received.promise().await().bytes(), "ERR_STREAM_DESTROYED");
  }
}
