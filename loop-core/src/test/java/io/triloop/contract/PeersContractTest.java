package io.triloop.contract;

import static io.triloop.contract.TestCertificate.AUTHORITY;
import static io.triloop.contract.TestCertificate.LOCALHOST;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.triloop.Bytes;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.HttpClient;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Our server and client against other people's, on loopback, with and without TLS. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"http", "https"})
class PeersContractTest extends Contract {
  private static final Bytes PAYLOAD = IoFixtures.noise(200_000);

  private static final String NODE_CLIENT =
      """
      const assert = require('assert'), crypto = require('crypto'), fs = require('fs');
      const [url, ca] = process.argv.slice(1), http = require(url.split(':')[0]);
      const agent = new http.Agent({keepAlive: true, ca: fs.readFileSync(ca)});
      const post = (body, chunked) => new Promise((resolve, reject) => {
        const request = http.request(url, {method: 'POST', agent}, response =>
          response.toArray().then(parts => {
            assert(Buffer.concat(parts).equals(body));
            resolve(request.reusedSocket);
          }).catch(reject)).on('error', reject);
        if (chunked) { request.write(body); request.end(); } else request.end(body);
      });
      (async () => {
        const body = crypto.randomBytes(200000);
        await post(body, false);
        await new Promise(setImmediate);
        process.stdout.write('reused ' + await post(body, true));
        agent.destroy();
      })();
      """;

  private static final String NODE_SERVER =
      """
      const fs = require('fs'), [scheme, cert, key] = process.argv.slice(1);
      const options = {cert: fs.readFileSync(cert), key: fs.readFileSync(key)};
      const server = require(scheme).createServer(options, (request, response) => {
        response.setHeader('Client-Port', request.socket.remotePort);
        response.addTrailers({Done: 'yes'});
        request.pipe(response);
      }).listen(0, '127.0.0.1', () => console.log(server.address().port));
      process.stdin.on('end', () => process.exit()).resume();
      """;

  @Parameter String scheme;
  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  @AfterEach
  void endProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  private Process start(Object... command) {
    try {
      List<String> words = List.of(command).stream().map(Object::toString).toList();
      processes.add(new ProcessBuilder(words).redirectErrorStream(true).start());
      return processes.getLast();
    } catch (IOException e) {
      return Assumptions.abort(command[0] + " is not installed");
    }
  }

  private Bytes outputOf(Object... command) throws Exception {
    Process process = start(command);
    Bytes output = Bytes.copyOf(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output::text).isZero();
    return output;
  }

  private String url(int port) {
    return scheme + "://127.0.0.1:" + port + "/";
  }

  private String ourEchoServer() {
    ListenOptions plain = ListenOptions.port(0);
    ListenOptions listen = scheme.equals("https") ? plain.withTls(TestCertificate.SERVER) : plain;
    return url(
        runtime.http().listen(ServerOptions.of(listen), HttpServerContract::echo).await().port());
  }

  private void assertOurClientIsEchoedOnOneConnection(String url) {
    HttpClient client =
        runtime.http().client(ClientOptions.DEFAULTS.withTls(TestCertificate.CLIENT));
    ClientRequest whole = ClientRequest.post(url, PAYLOAD);
    ClientRequest chunked = whole.withBody(IoFixtures.inChunks(runtime, PAYLOAD, 7000));
    Set<String> ports = new HashSet<>();
    for (var response : List.of(client.fetch(whole).await(), client.fetchSync(chunked))) {
      assertThat(response.body()).isEqualTo(PAYLOAD);
      ports.add(response.header("Client-Port"));
    }
    assertThat(ports).hasSize(1).doesNotContainNull();
  }

  @Test
  @Tag("slow")
  void servesCurl() throws Exception {
    String url = ourEchoServer();
    Path upload = Files.write(folder.resolve("upload"), PAYLOAD.toByteArray());
    for (String option :
        List.of("--http1.0", "-HExpect: 100-continue", "-HTransfer-Encoding: chunked")) {
      for (String newest : scheme.equals("https") ? List.of("1.2", "1.3") : List.of("default")) {
        Bytes output =
            outputOf(
                "curl",
                "-q",
                "-sS",
                "--noproxy",
                "*",
                "--cacert",
                AUTHORITY.file(),
                "--tls-max",
                newest,
                option,
                "--data-binary",
                "@" + upload,
                url,
                url);
        assertThat(output).as(option).isEqualTo(Bytes.concat(PAYLOAD, PAYLOAD));
      }
    }
  }

  @Test
  @Tag("slow")
  void servesNode() throws Exception {
    assertThat(outputOf("node", "-e", NODE_CLIENT, ourEchoServer(), AUTHORITY.file()).text())
        .isEqualTo("reused true");
  }

  @Test
  @Tag("slow")
  void fetchesFromNode() throws IOException {
    Process node = start("node", "-e", NODE_SERVER, scheme, LOCALHOST.file(), LOCALHOST.keyFile());
    assertOurClientIsEchoedOnOneConnection(url(Integer.parseInt(node.inputReader().readLine())));
  }

  @Test
  void servesTheJdksClient() throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(ourEchoServer()));
    // A client may send all before it reads, so the body must fit in the kernel's buffers.
    byte[] body = PAYLOAD.slice(0, 40_000).toByteArray();
    try (var client =
        java.net.http.HttpClient.newBuilder()
            .sslContext(TestCertificate.CLIENT.context())
            .build()) {
      for (var publisher :
          List.of(
              BodyPublishers.ofByteArray(body),
              BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))) {
        var response = client.send(request.POST(publisher).build(), BodyHandlers.ofByteArray());
        assertThat(response.body()).isEqualTo(body);
      }
    }
  }

  @Test
  void fetchesFromTheJdksServer() throws IOException {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server =
        scheme.equals("https") ? HttpsServer.create(address, 0) : HttpServer.create(address, 0);
    if (server instanceof HttpsServer secure) {
      secure.setHttpsConfigurator(new HttpsConfigurator(TestCertificate.SERVER.context()));
    }
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String port = Integer.toString(exchange.getRemoteAddress().getPort());
            exchange.getResponseHeaders().add("Client-Port", port);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    try {
      assertOurClientIsEchoedOnOneConnection(url(server.getAddress().getPort()));
    } finally {
      server.stop(0);
    }
  }
}
