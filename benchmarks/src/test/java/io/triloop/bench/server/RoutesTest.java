package io.triloop.bench.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.ServerControl;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.HttpClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

@ParameterizedClass
@ValueSource(strings = {"loop", "reactor", "vthread", "vthread-promise", "loop --style BLOCKING"})
class RoutesTest {
  private static final AsyncRuntime CLIENT_RUNTIME = AsyncRuntime.create("loop");
  private static final HttpClient CLIENT = CLIENT_RUNTIME.http().client();

  @TempDir static Path root;
  private static Path files;
  private static Running server;

  /** Takes calls and never answers. */
  private static ServerSocket backend;

  private final String setup;

  RoutesTest(String setup) {
    this.setup = setup;
  }

  @BeforeParameterizedClassInvocation
  static void start(String setup) throws IOException {
    files = Files.createDirectories(root.resolve("public"));
    backend = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    List<String> arguments =
        new ArrayList<>(
            List.of(
                ("--port 0 --backend-port " + backend.getLocalPort() + " --runtime " + setup)
                    .split(" ")));
    arguments.add("--files=" + files);
    server =
        CommandLine.populateCommand(new Host(), arguments.toArray(String[]::new))
            .start(new ServerControl());
  }

  @AfterParameterizedClassInvocation
  static void stop() throws IOException {
    server.close();
    backend.close();
  }

  @AfterAll
  static void closeClient() {
    CLIENT_RUNTIME.close();
  }

  @Test
  void plaintextGreets() {
    ClientResponse<Bytes> response = get("/plaintext");
    assertThat(response.body().text()).isEqualTo("Hello, World!");
    assertThat(response.header("Content-Type")).startsWith("text/plain");
    assertThat(get("/nowhere").status()).isEqualTo(404);
  }

  @Test
  void echoReturnsTheBodyOfAnyMethodAndSize() {
    for (String method : List.of("GET", "POST", "PUT", "DELETE", "PURGE")) {
      for (int size : new int[] {0, 5, 300_000}) {
        Bytes body = Bytes.copyOf(Traffic.filler(size));
        ClientResponse<Bytes> response =
            CLIENT.fetchSync(ClientRequest.of(method, url("/echo")).withBody(body));
        assertThat(response.body()).isEqualTo(body);
        assertThat(response.header("Content-Length")).isEqualTo(Integer.toString(size));
      }
    }
  }

  @Test
  void echoAnswersBeforeTheBodyHasEnded() throws IOException {
    try (Socket socket =
        send("POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n")) {
      assertThat(readUntil(socket, "one")).startsWith("HTTP/1.1 200");
      socket.getOutputStream().write("3\r\ntwo\r\n0\r\n\r\n".getBytes(ISO_8859_1));
      assertThat(readUntil(socket, "0\r\n\r\n")).contains("two");
    }
  }

  @Test
  void chunkedBodyThatCameWholeIsEchoedWhole() throws IOException {
    assumeFalse(setup.contains("--style"), "a thread beside the loop cannot look ahead");
    try (Socket socket =
        send(
            "POST /echo HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n3\r\ntwo\r\n0\r\n\r\n")) {
      assertThat(readUntil(socket, "two")).contains("Content-Length: 6").endsWith("\r\n\r\nonetwo");
    }
  }

  @Test
  void waitsTakeAtLeastTheirTime() {
    for (String path : List.of("/delay", "/block", "/library", "/library/synchronized")) {
      long start = System.nanoTime();
      assertThat(get(path + "?ms=15").body().text()).isEqualTo(Routes.HELLO);
      assertThat(System.nanoTime() - start).as(path).isGreaterThan(15_000_000);
    }
  }

  @Test
  void streamGivesExactlyWhatWasAskedFor() {
    for (int bytes : new int[] {0, 1, 65_536, 200_001}) {
      assertThat(get("/stream?bytes=" + bytes).body().length()).isEqualTo(bytes);
    }
  }

  @Test
  void everyWayToBurnGivesTheSameChecksum() {
    String checksum = Integer.toString(Burn.run(Burn.SEED, 600_001));
    for (String route :
        List.of("/cpu?mode=inline", "/cpu?mode=sliced", "/cpu?mode=offloaded", "/work?ms=1")) {
      assertThat(get(route + "&rounds=600001").body().text()).isEqualTo(checksum);
    }
  }

  @Test
  void badParametersGet400WithTheCause() {
    for (String value :
        List.of("", "=", "=x", "=-1", "=1.5", "=99999999999", "=99999999999999999999")) {
      for (String route :
          List.of(
              "/delay?ms",
              "/block?ms",
              "/stream?bytes",
              "/cpu?rounds",
              "/library?ms",
              "/timers?ms=1&count",
              "/pbkdf2?iterations=1&keys",
              "/fan-out?ms=1&slowest=1&deadline")) {
        ClientResponse<Bytes> response = get(route + value);
        assertThat(response.status()).as(route + value).isEqualTo(400);
        assertThat(response.body().text())
            .contains("'" + route.replaceAll(".*[?&]", "") + "' must be a whole number from");
      }
    }
    assertThat(get("/cpu?rounds=1&mode=fast").body().text())
        .contains("inline, sliced or offloaded");
  }

  @Test
  void filesComeFromTheFolderAlone() throws IOException {
    Files.writeString(root.resolve("secret"), "outside");
    Files.writeString(files.resolve("a.txt"), "inside");
    Files.writeString(files.resolve("empty"), "");
    Files.createDirectories(files.resolve("folder"));
    for (String route : List.of("/file?name=", "/pipe?name=")) {
      assertThat(get(route + "a.txt").body().text()).isEqualTo("inside");
      assertThat(get(route + "empty").status()).isEqualTo(200);
      assertThat(get(route + "absent").status()).isEqualTo(404);
      assertThat(get(route + "folder").status()).isEqualTo(404);
      for (String name :
          List.of("", "..", "../secret", "..%2Fsecret", "folder/../../secret", "a.txt%00")) {
        assertThat(get(route + name).status()).as(name).isEqualTo(400);
      }
    }
  }

  @Test
  void noTimerIsEarly() {
    assertThat(get("/timers?count=50&ms=5").body().text()).matches("\\d+( \\d+){4}");
  }

  @Test
  void fanOutGivesUpAtItsDeadline() throws IOException {
    try (Socket client =
        send("GET /fan-out?ms=1&slowest=1&deadline=20 HTTP/1.1\r\nHost: a\r\n\r\n")) {
      assertThat(readUntil(client, "the deadline passed")).startsWith("HTTP/1.1 504");
    }
  }

  private static ClientResponse<Bytes> get(String target) {
    return CLIENT.getSync(url(target));
  }

  private static String url(String target) {
    return "http://127.0.0.1:" + server.port() + target;
  }

  private static Socket send(String request) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    return socket;
  }

  private static String readUntil(Socket socket, String end) throws IOException {
    InputStream in = socket.getInputStream();
    StringBuilder text = new StringBuilder();
    while (!text.toString().endsWith(end)) {
      int next = in.read();
      assertThat(next).as("the byte after %s", text).isNotNegative();
      text.append((char) next);
    }
    return text.toString();
  }
}
