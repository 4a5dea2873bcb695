package io.triloop.reactor;

import static io.triloop.contract.RawHttp.get;
import static io.triloop.contract.RawHttp.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.contract.Contract;
import io.triloop.contract.RawHttp;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reactor Netty's server and the shared codec give the same bytes for the same input. */
class BothCodecsTest extends Contract {
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  /** Each is one that Reactor Netty, left to itself, reads differently. */
  private static final List<String> REQUESTS =
      List.of(
          "GET / HTTP/1.1\r\nHost: a:\r\n\r\n",
          "GET / HTTP/1.1\r\nHost: a:99999999999\r\n\r\n",
          "GET / HTTP/1.1\r\nHost: a\r\nFolded: b\r\n c\r\n\r\n",
          "GET  / HTTP/1.1\r\nHost: a\r\n\r\n",
          "GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
          "GET / HTTP/1.1\r\nHost: a\r\nSec-WebSocket-Key1: 1\r\nSec-WebSocket-Key2: 2\r\n\r\n",
          "GET /%zz|{} HTTP/1.1\r\nHost: [::1]:80\r\nHigh: \u00e9\u0085\r\nEmpty:\r\n\r\n",
          "POST / HTTP/1.2\r\nHost: a\r\n" + CHUNKED + "\r\n\r\n1\r\nx\r\n0\r\n\r\n",
          "HEAD / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx",
          post(CHUNKED, "2 ; a = \"b\"\r\nxy\r\n0\r\nTrailer-Field: 1\r\n\r\n"),
          post(CHUNKED, "2 \r\nxy\r\n0\r\n\r\n"),
          post("Content-Length: 2\r\nExpect: 100-continue", "xy"));

  private final Set<Class<?>> requestTypes = ConcurrentHashMap.newKeySet();
  private AsyncRuntime shared;
  private int nettyPort;
  private int sharedPort;

  @BeforeEach
  void listen() {
    shared = AsyncRuntime.create(RUNTIME, RuntimeOptions.DEFAULTS.withSharedCodec(true));
    nettyPort = runtime.http().listen(0, this::describe).await().port();
    sharedPort = shared.http().listen(0, this::describe).await().port();
  }

  @AfterEach
  void closeShared() {
    shared.close();
  }

  private Promise<Response> describe(Request request) {
    requestTypes.add(request.getClass());
    StringBuilder seen = new StringBuilder(request.method() + " " + request.target());
    request
        .headers()
        .without("Host")
        .forEach((name, value) -> seen.append("|" + name + "=" + value));
    return request
        .bytes()
        .then(
            body ->
                Response.of(200)
                    .withHeader("Date", "never")
                    .withBody(runtime.streams().from(Bytes.concat(Bytes.of(seen + "|"), body))));
  }

  private static String answer(int port, String input) throws IOException {
    try (RawHttp client = new RawHttp(port)) {
      client.send(input).socket.shutdownOutput();
      return client
          .readRest()
          .replaceAll("Date: .* GMT", "Date: now")
          .replace("connection: close", "Connection: close");
    }
  }

  private void assertSameAnswer(String request) throws IOException {
    String input = request + get("/next");
    assertThat(answer(nettyPort, input)).as(request).isEqualTo(answer(sharedPort, input));
  }

  @Test
  void theOptionChoosesTheCodec() throws IOException {
    assertThat(answer(sharedPort, get("/"))).startsWith("HTTP/1.1 200 ");
    assertThat(requestTypes).doesNotContain(ReactorExchange.class);
    assertThat(answer(nettyPort, get("/"))).startsWith("HTTP/1.1 200 ");
    assertThat(requestTypes).contains(ReactorExchange.class);
    assertThat(shared.settings()).containsEntry("httpCodec", "shared");
  }

  @Test
  void agreeWhereNettyHasItsOwnIdeas() throws IOException {
    for (String request : REQUESTS) {
      assertSameAnswer(request);
    }
  }

  @Test
  void agreeOnDamagedRequests() throws IOException {
    Random random = new Random(1);
    String alphabet = " \t\r\n:;,\"/019aF\u0000\u007f\u00ff";
    for (int i = 0; i < Integer.getInteger("damaged", 300); i++) {
      StringBuilder request = new StringBuilder(REQUESTS.get(random.nextInt(REQUESTS.size())));
      int at = random.nextInt(request.length());
      String damage = "" + alphabet.charAt(random.nextInt(alphabet.length()));
      assertSameAnswer(request.replace(at, at + random.nextInt(2), damage).toString());
    }
  }
}
