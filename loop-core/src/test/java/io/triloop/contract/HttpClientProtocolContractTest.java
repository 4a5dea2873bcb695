package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Bytes;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.Headers;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the client writes, and what it makes of each kind of response. */
class HttpClientProtocolContractTest extends HttpClientContract {
  private static final String CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

  @Test
  void writesWhatItIsGivenAndAHost() throws IOException {
    var response = fetch(ClientRequest.get(url + "a b/../é?q=|#top").withHeader("X-One", "1"));
    Peer peer = accept();
    assertThat(peer.head().lines())
        .containsExactlyInAnyOrder(
            "GET /a%20b/../%C3%A9?q=| HTTP/1.1",
            "Host: 127.0.0.1:" + listener.getLocalPort(), "X-One: 1", "");
    peer.send("HTTP/1.1 404 Nope\r\nA: 1\r\na: 2\r\nContent-Length: 2\r\n\r\nno");
    ClientResponse<Bytes> found = response.await();
    assertThat(List.of(found.status(), found.reason(), found.ok(), found.body().text()))
        .containsExactly(404, "Nope", false, "no");
    assertThat(found.headers().getAll("A")).containsExactly("1", "2");
  }

  @Test
  void framesAWholeBodyItself() throws IOException {
    Headers misleading =
        Headers.of("Content-Length", "1", "Transfer-Encoding", "chunked", "Host", "other");
    var response = fetch(ClientRequest.post(url, Bytes.of("hello")).withHeaders(misleading));
    Peer peer = accept();
    assertThat(peer.readThrough("hello").lines())
        .usingElementComparator(String.CASE_INSENSITIVE_ORDER)
        .containsExactlyInAnyOrder(
            "POST / HTTP/1.1", "Host: other", "Content-Length: 5", "", "hello");
    peer.send(OK);
    assertOk(response);
    response = fetch(ClientRequest.of("POST", url));
    assertThat(peer.head()).containsIgnoringCase("Content-Length: 0\r\n");
    peer.send(OK);
    assertOk(response);
  }

  @Test
  void delimitsEachKindOfResponseOnOneConnection() throws IOException {
    Peer peer = pooled();
    String[][] cases = {
      {"HEAD", "HTTP/1.1 200 OK\r\nContent-Length: 999999999999\r\n\r\n", ""},
      {"HEAD", CHUNKED, ""},
      {"GET", "HTTP/1.1 204 No Content\r\n\r\n", ""},
      {"GET", "HTTP/1.1 304 Not Modified\r\nContent-Length: 7\r\n\r\n", ""},
      {"GET", "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nLink: </a>\r\n\r\n" + OK, "ok"},
      {"GET", CHUNKED + "1;x=y\r\no\r\n1\r\nk\r\n0\r\nTrailer: 1\r\n\r\n", "ok"},
      {"GET", "HTTP/1.0 200\r\nConnection: keep-alive\r\nContent-Length: 2\r\n\r\nok", "ok"},
      {"GET", "HTTP/1.1 302 Found\r\nLocation: /b\r\nContent-Length: 0\r\n\r\n", ""}
    };
    for (String[] each : cases) {
      var response = fetch(ClientRequest.of(each[0], url));
      peer.answer(each[1]);
      assertThat(response.await().body().text()).as(each[1]).isEqualTo(each[2]);
    }
  }

  @Test
  void readsABodyThatTheCloseEnds() throws IOException {
    var response = get();
    accept().answer("HTTP/1.1 200 OK\r\n\r\no").send("k").close();
    assertOk(response);
    assertNextRequestOpensAConnection();
  }

  @Test
  void dropsAConnectionThatMayNotBeUsedAgain() throws IOException {
    for (String last :
        List.of(
            OK.replace("OK\r\n", "OK\r\nConnection: close\r\n"),
            OK.replace("1.1", "1.0"),
            OK + OK.replace("ok", "no"))) {
      var response = get();
      accept().answer(last).awaitEnd();
      assertOk(response);
    }
    var response = fetch(ClientRequest.get(url).withHeader("Connection", "close"));
    accept().answer(OK).awaitEnd();
    assertOk(response);
  }

  @Test
  void refusesAMalformedResponse() throws IOException {
    for (String bad :
        List.of(
            "SSH-2.0-OpenSSH\r\n",
            "HTTP/1.1 20 OK\r\n\r\n",
            "HTTP/1.1 200 OK\r\nA : b\r\n\r\n",
            "HTTP/1.1 200 OK\r\nA: b\r\n c\r\n\r\n",
            "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nok",
            "HTTP/1.1 200 OK\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: x\r\n\r\n",
            CHUNKED + "zz\r\n")) {
      var response = doomed(get());
      accept().answer(bad).awaitEnd();
      assertThat(assertRejects(response, "ERR_HTTP_BAD_RESPONSE"))
          .as(bad)
          .hasMessageContaining(url);
    }
  }

  @Test
  void neverPassesOffPartOfAResponseAsAll() throws IOException {
    for (String cut :
        List.of("", "HTTP/1.1 200 O", OK.replace("ok", "o"), CHUNKED + "2\r\nok\r\n0\r\n")) {
      var response = doomed(get());
      accept().answer(cut).close();
      assertThat(assertRejects(response, "ECONNRESET")).as(cut).hasMessageContaining(url);
    }
  }

  @Test
  void keepsToItsLimitsOnSize() throws IOException {
    use(PATIENT.withMaxHeaderBytes(100).withMaxBodyBytes(2));
    pooled().close();
    use(PATIENT.withMaxHeaderBytes(100).withMaxBodyBytes(2));
    String[][] cases = {
      {"HTTP/1.1 200 OK\r\nA: " + "a".repeat(100), "HPE_HEADER_OVERFLOW"},
      {"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n", "ERR_BUFFER_TOO_LARGE"},
      {CHUNKED + "3\r\nabc\r\n", "ERR_BUFFER_TOO_LARGE"}
    };
    for (String[] each : cases) {
      var response = doomed(get());
      accept().answer(each[0]).awaitEnd();
      assertRejects(response, each[1]);
    }
  }

  @Test
  void namesAnAddressThatRefuses() throws IOException {
    use(PATIENT.withMaxConnections(1));
    listener.close();
    for (var response : List.of(doomed(get()), doomed(get()), doomed(get()))) {
      assertThat(assertRejects(response, "ECONNREFUSED"))
          .hasMessageContaining("127.0.0.1:" + listener.getLocalPort());
    }
  }
}
