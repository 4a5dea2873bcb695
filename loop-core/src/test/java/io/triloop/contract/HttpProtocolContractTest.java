package io.triloop.contract;

import static io.triloop.contract.RawHttp.get;
import static io.triloop.contract.RawHttp.post;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.contract.RawHttp.Reply;
import io.triloop.http.Headers;
import io.triloop.http.Response;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Framing, persistence and pipelining, as RFC 9110 and 9112 ask of a server. */
class HttpProtocolContractTest extends HttpServerContract {
  @Test
  void sendsStatusHeadersDateAndLength() throws IOException {
    Headers headers = Headers.of("Set-Cookie", "a=1", "Set-Cookie", "b=2");
    Response response = Response.of(201, headers, Bytes.of("made")).withReason("Fresh");
    Reply reply = serve(request -> Promise.resolve(response)).send(get("/")).read();
    assertThat(reply.statusLine()).isEqualTo("HTTP/1.1 201 Fresh");
    assertThat(reply.headers())
        .containsOnlyKeys("Set-Cookie", "Date", "Content-Length")
        .containsEntry("Set-Cookie", "a=1|b=2");
    assertThat(RFC_1123_DATE_TIME.parse(reply.headers().get("Date"), Instant::from))
        .isAfter(Instant.now().minus(Duration.ofMinutes(1)));
    assertThat(reply.body()).isEqualTo("made");
  }

  @Test
  void showsTheRequestToTheHandler() throws IOException {
    RawHttp client =
        serve(
            request ->
                text(
                    Arrays.asList(
                            request.method(),
                            request.target(),
                            request.path(),
                            request.pathSegments(),
                            request.query("a b"),
                            request.queryAll("n"),
                            request.query("none"),
                            request.host(),
                            request.header("x-name"),
                            request.headers().getAll("X-NAME"),
                            request.remoteAddress().getPort())
                        .toString()));
    String target = "http://other:81/a+b//c%2Fd?a+b=x%26y&n=1&n&n=3";
    client.send("PUT " + target + " HTTP/1.1\r\nHost: h\r\nX-Name:  one \r\nx-name: two\r\n\r\n");
    assertThat(client.read().body())
        .isEqualTo(
            "[PUT, %s, /a+b//c%%2Fd, [a+b, c/d], x&y, [1, , 3], null, other:81, one, [one, two], %d]",
            target, client.socket.getLocalPort());
    assertThat(client.send(get("/?n=%zz")).read().status()).isEqualTo(400);
  }

  @Test
  void answersPipelinedRequestsInOrderHoweverLongEachTakes() throws IOException {
    RawHttp client =
        serve(
            request -> {
              int number = Integer.parseInt(request.query("n"));
              return number % 50 == 0
                  ? runtime.timers().sleep(ms(5)).then(unused -> Response.text("" + number))
                  : text("" + number);
            });
    client.send(
        IntStream.range(0, 200).mapToObj(n -> get("/?n=" + n)).collect(Collectors.joining()));
    for (int number = 0; number < 200; number++) {
      assertThat(client.read().body()).isEqualTo("" + number);
    }
  }

  @Test
  void sendsAResponseWhileTheNextHandlerWaits() throws IOException {
    var never = runtime.<Response>deferred();
    RawHttp client =
        serve(request -> request.path().equals("/now") ? text("now") : never.promise());
    assertThat(client.send(get("/now") + get("/later")).read().body()).isEqualTo("now");
    never.resolve(Response.text("later"));
    assertThat(client.read().body()).isEqualTo("later");
  }

  @Test
  void takesARequestOneByteAtATime() throws IOException {
    RawHttp client = serve(this::collect);
    for (char next :
        post("Transfer-Encoding: chunked", "2\r\nab\r\n0\r\nA: b\r\n\r\n").toCharArray()) {
      client.send(String.valueOf(next));
    }
    assertThat(client.read().body()).isEqualTo("ab");
  }

  @Test
  void sendsNoBodyToHead() throws IOException {
    Source source = Source.of("abc");
    RawHttp client =
        serve(
            request ->
                request.path().equals("/stream")
                    ? Promise.resolve(Response.of(200).withBody(source, 3))
                    : text("whole"));
    client.send("HEAD / HTTP/1.1\r\nHost: t\r\n\r\nHEAD /stream HTTP/1.1\r\nHost: t\r\n\r\n");
    assertThat(client.readHead().headers()).containsEntry("Content-Length", "5");
    assertThat(client.readHead().headers()).containsEntry("Content-Length", "3");
    assertThat(client.send(get("/")).read().body()).isEqualTo("whole");
    assertThat(source.destroyed).isTrue();
    assertThat(source.reads).hasValue(0);
  }

  @Test
  void sendsNoBodyWith204Or304() throws IOException {
    RawHttp client =
        serve(request -> Promise.resolve(Response.text(Integer.parseInt(request.query("s")), "x")));
    for (int status : new int[] {204, 304}) {
      Reply reply = client.send(get("/?s=" + status)).readHead();
      assertThat(reply.status()).isEqualTo(status);
      assertThat(reply.headers()).doesNotContainKeys("Content-Length", "Transfer-Encoding");
    }
    assertThat(client.send(get("/?s=200")).read().statusLine()).isEqualTo("HTTP/1.1 200 OK");
  }

  @Test
  void keepsTheFramingToItself() throws IOException {
    Headers headers =
        Headers.of("Content-Length", "1", "Transfer-Encoding", "chunked", "Date", "today");
    Reply reply =
        serve(request -> Promise.resolve(Response.of(200, headers, Bytes.of("four"))))
            .send(get("/"))
            .read();
    assertThat(reply.headers())
        .containsOnlyKeys("Content-Length", "Date")
        .containsEntry("Date", "today");
    assertThat(reply.body()).isEqualTo("four");
  }

  @Test
  void closesWhenEitherSideSaysSo() throws IOException {
    RawHttp first =
        serve(
            request ->
                Promise.resolve(Response.text("ok").withHeader("Connection", request.query("c"))));
    first.send("GET /?c=x HTTP/1.1\r\nHost: t\r\nConnection: TE, Close\r\n\r\n" + get("/?c=x"));
    RawHttp second = connect().send(get("/?c=close") + get("/?c=x"));
    for (RawHttp client : new RawHttp[] {first, second}) {
      assertThat(client.read().headers()).containsEntry("Connection", "close");
      assertThat(client.readRest()).isEmpty();
    }
  }

  @Test
  void speaksHttp10() throws IOException {
    RawHttp client =
        serve(request -> request.path().equals("/") ? text("ok") : streamed(Source.of("a", "b")));
    String keepAlive = " HTTP/1.0\r\nConnection: keep-alive\r\n\r\n";
    assertThat(client.send("GET /" + keepAlive).read().headers())
        .containsEntry("Connection", "keep-alive");
    Reply untilClose = client.send("GET /stream" + keepAlive).read();
    assertThat(untilClose.headers()).doesNotContainKeys("Content-Length", "Transfer-Encoding");
    assertThat(untilClose.body()).isEqualTo("ab");
    assertThat(connect().send("GET / HTTP/1.0\r\n\r\n").readRest()).endsWith("\r\n\r\nok");
  }

  @Test
  void sendsContinueOnlyOnceTheBodyIsWanted() throws IOException {
    String expecting = post("Expect: 100-continue\r\nContent-Length: 4", "");
    RawHttp client =
        serve(
            request ->
                switch (request.method()) {
                  case "POST" -> collect(request);
                  case "PUT" -> echo(request);
                  default -> text("unwanted");
                });
    for (String method : new String[] {"POST", "PUT"}) {
      assertThat(client.send(expecting.replace("POST", method)).readHead().status()).isEqualTo(100);
      assertThat(client.send("body").read().body()).isEqualTo("body");
    }
    Reply early = client.send(expecting.replace("POST", "PATCH")).read();
    assertThat(early.body()).isEqualTo("unwanted");
    assertThat(early.headers()).containsEntry("Connection", "close");
  }

  @Test
  void skipsAnUnreadBodyBeforeTheNextRequest() throws IOException {
    RawHttp client = serve(request -> text(request.path()));
    String decoy = get("/decoy").repeat(3000);
    assertThat(client.send(post("Content-Length: " + decoy.length(), "")).read().body())
        .isEqualTo("/");
    client.send(decoy + post("Transfer-Encoding: chunked", "1\r\na\r\n0\r\n\r\n") + get("/next"));
    assertThat(client.read().body()).isEqualTo("/");
    assertThat(client.read().body()).isEqualTo("/next");
  }

  @Test
  void answersAClientThatHasHalfClosed() throws IOException {
    RawHttp client =
        serve(request -> runtime.timers().sleep(ms(20)).thenCompose(unused -> echo(request)));
    client.send(get("/") + post("Content-Length: 4", "last")).socket.shutdownOutput();
    assertThat(client.read().status()).isEqualTo(200);
    assertThat(client.read().body()).isEqualTo("last");
    assertThat(client.readRest()).isEmpty();
  }
}
