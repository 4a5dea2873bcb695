package io.triloop.contract;

import static io.triloop.contract.RawHttp.get;
import static io.triloop.contract.RawHttp.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.contract.RawHttp.Reply;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every server accepts and refuses the same requests. */
class HttpRefusalContractTest extends HttpServerContract {
  private static String withLine(String line) {
    return line + "\r\nHost: test\r\n\r\n";
  }

  private static String withHeader(String header) {
    return "GET / HTTP/1.1\r\nHost: test\r\n" + header + "\r\n\r\n";
  }

  private static String withHost(String host) {
    return "GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n";
  }

  private static String chunked(String body) {
    return post("Transfer-Encoding: chunked", body);
  }

  private void assertRefused(int status, String... requests) throws IOException {
    RawHttp bystander = serve(HttpServerContract::echo);
    for (String request : requests) {
      // The request behind the bad one must never be answered.
      RawHttp client = connect().send(request + get("/smuggled"));
      Reply reply = client.read();
      assertThat(reply.status()).as(request).isEqualTo(status);
      assertThat(reply.headers()).as(request).containsEntry("Connection", "close");
      assertThat(client.readRest()).as(request).isEmpty();
    }
    assertThat(bystander.send(post("Content-Length: 2", "ok")).read().body()).isEqualTo("ok");
  }

  @Test
  void refusesBadRequestLines() throws IOException {
    assertRefused(
        400,
        withLine("GET /"),
        withLine("GET  / HTTP/1.1"),
        withLine("GET /  HTTP/1.1"),
        withLine(" GET / HTTP/1.1"),
        withLine("GET\t/ HTTP/1.1"),
        withLine("GET / HTTP/1.1 "),
        withLine("G(T / HTTP/1.1"),
        withLine("GET /a b HTTP/1.1"),
        withLine("GET /\0 HTTP/1.1"),
        withLine("GET /\u00e9 HTTP/1.1"),
        withLine("GET /#part HTTP/1.1"),
        withLine("GET path HTTP/1.1"),
        withLine("GET * HTTP/1.1"),
        withLine("GET http://user@test/ HTTP/1.1"),
        withLine("GET / http/1.1"),
        withLine("GET / HTTP/1"),
        withLine("GET / HTTP/1.10"),
        "GET / HTTP/1.1\nHost: test\n\n",
        "GET / HTTP/1.1\rHost: test\r\n\r\n");
  }

  @Test
  void refusesBadHeaders() throws IOException {
    assertRefused(
        400,
        "GET / HTTP/1.1\r\n\r\n",
        "GET / HTTP/1.1\r\n Host: test\r\n\r\n",
        withHeader("Host: test"),
        withHost(""),
        withHost("a b"),
        withHost("a,b"),
        withHost("a/b"),
        withHost("user@a"),
        withHost("a:port"),
        withHost("[::1"),
        withHeader("Name : value"),
        withHeader(": value"),
        withHeader("no colon"),
        withHeader("Na[me: value"),
        withHeader("Name: first\r\n folded"),
        withHeader("Name: a\0b"),
        withHeader("Name: a long enough value\177"),
        withHeader("Name: a\rb"),
        withHeader("Name: a\nOther: b"));
  }

  @Test
  void refusesAmbiguousLengths() throws IOException {
    assertRefused(
        400,
        post("Content-Length: 5\r\nTransfer-Encoding: chunked", "0\r\n\r\n"),
        post("Transfer-Encoding: chunked\r\ncontent-LENGTH: 5", "0\r\n\r\n"),
        post("Content-Length: 1\r\nContent-Length: 2", "ab"),
        post("Content-Length: 1\r\nContent-Length: 1", "a"),
        post("Content-Length: 1, 1", "a"),
        post("Content-Length: -1", ""),
        post("Content-Length: +1", "a"),
        post("Content-Length: 0x1", "a"),
        post("Content-Length:", ""),
        post("Content-Length: 99999999999999999999", ""),
        post("Transfer-Encoding: gzip", ""),
        post("Transfer-Encoding: chunked, gzip", "0\r\n\r\n"),
        post("Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked", "0\r\n\r\n"),
        post("Transfer-Encoding:", ""),
        "POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n");
  }

  @Test
  void refusesBadChunks() throws IOException {
    assertRefused(
        400,
        chunked("x\r\n"),
        chunked("\r\n"),
        chunked("-1\r\n"),
        chunked("0x1\r\na\r\n0\r\n\r\n"),
        chunked(" 1\r\na\r\n0\r\n\r\n"),
        chunked("1 \r\na\r\n0\r\n\r\n"),
        chunked("1\na\r\n0\r\n\r\n"),
        chunked("1\r\nab\r\n0\r\n\r\n"),
        chunked("1\r\na\n0\r\n\r\n"),
        chunked("1;\r\na\r\n0\r\n\r\n"),
        chunked("1;a=\"b\nc\"\r\na\r\n0\r\n\r\n"),
        chunked("10000000000000001\r\na\r\n0\r\n\r\n"),
        chunked("1\r\na\r\n0\r\nbad trailer\r\n\r\n"));
  }

  @Test
  void namesWhatItDoesNotImplement() throws IOException {
    assertRefused(505, withLine("GET / HTTP/2.0"), withLine("GET / HTTP/0.9"));
    assertRefused(
        501,
        post("Transfer-Encoding: gzip, chunked", "0\r\n\r\n"),
        withLine("CONNECT test:443 HTTP/1.1"));
    assertRefused(417, withHeader("Expect: miracles"));
  }

  @Test
  void refusesHeadsPast16KiB() throws IOException {
    String padding = "x".repeat(16 * 1024 - withHeader("Name: ").length());
    assertRefused(
        431, withHeader("Name: x" + padding), withHeader("a: b\r\n".repeat(3000) + "a: b"));
    assertThat(connect().send(withHeader("Name: " + padding)).read().status()).isEqualTo(200);
    assertRefused(414, get("/" + "x".repeat(17_000)));
  }

  @Test
  void acceptsUnusualButValidRequests() throws IOException {
    RawHttp client = serve(HttpServerContract::echo);
    for (String request :
        List.of(
            "\r\n" + get("/"),
            get("/" + "x".repeat(10_000)),
            get("/a|b?c={d}&e=%zz"),
            get("http://test:80/path?query"),
            withLine("OPTIONS * HTTP/1.1"),
            withLine("PURGE / HTTP/1.1"),
            withLine("GET / HTTP/1.2"),
            withHost("[::1]:8080"),
            withHeader("Empty:"),
            withHeader("Name:\ttabs\tand \u00ff\t"),
            withHeader("Connection: Upgrade\r\nUpgrade: h2c"),
            post("Content-Length: 000", ""),
            chunked("0\r\n\r\n"))) {
      Reply reply = client.send(request).read();
      assertThat(reply.status()).as(request).isEqualTo(200);
      assertThat(reply.body()).as(request).isEmpty();
    }
    String body = "002;a=b;c = \"d\\\"\"\r\nab\r\nA\r\n0123456789\r\n0;last\r\nSum: 1\r\n\r\n";
    assertThat(client.send(post("transfer-encoding: CHUNKED", body)).read().body())
        .isEqualTo("ab0123456789");
  }

  @Test
  void cutsTheResponseShortWhenALaterChunkIsBad() throws IOException {
    RawHttp client = serve(HttpServerContract::echo).send(chunked("1\r\na\r\n"));
    assertThat(client.readHead().status()).isEqualTo(200);
    assertThat(client.readChunk()).isEqualTo("a");
    assertThat(client.send("bad chunk\r\n").readRest()).isEmpty();
  }

  @Test
  void answersTheGoodRequestsBeforeABadOne() throws IOException {
    RawHttp client =
        serve(request -> runtime.timers().sleep(ms(5)).thenCompose(unused -> text("ok")));
    client.send(get("/") + get("/") + "nonsense\r\n\r\n");
    assertThat(List.of(client.read().status(), client.read().status(), client.read().status()))
        .containsExactly(200, 200, 400);
  }

  @Test
  void refusesABodyThatEndsEarly() throws IOException {
    RawHttp client = serve(this::collect).send(post("Content-Length: 10", "half"));
    client.socket.shutdownOutput();
    assertThat(client.read().status()).isEqualTo(400);
  }
}
