package io.triloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.contract.ChildJvm;
import io.triloop.contract.TestCertificate;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.blockhound.BlockHound;

/** Uses the API under BlockHound, in a JVM of its own, since BlockHound cannot be removed. */
class NothingBlocksTest {
  @Test
  void nothingBlocksANettyThread(@TempDir Path folder) throws Exception {
    try (ChildJvm child =
        ChildJvm.start(
            Watched.class,
            "-XX:+AllowRedefinitionToAddDeleteMethods",
            "-XX:+EnableDynamicAgentLoading",
            "-XX:TieredStopAtLevel=1")) {
      assertThat(child.ask(folder.resolve("upload").toString())).isEmpty();
      assertThat(child.ask("block")).as("the control").contains("park");
    }
  }

  /** Answers with the blocking calls that it has seen on Netty's threads. */
  static final class Watched {
    private static final Bytes UPLOAD = Bytes.copyOf(new byte[300_000]);

    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final AsyncRuntime runtime = AsyncRuntime.create();

    public static void main(String[] args) {
      Watched watched = new Watched();
      BlockHound.builder()
          .loadIntegrations()
          // TLS reads /dev/urandom, which never waits.
          .allowBlockingCallsInside("java.security.SecureRandom", "nextBytes")
          .blockingMethodCallback(method -> watched.seen.add(method + " at " + callers()))
          .install();
      ChildJvm.answerQuestions(watched::answer);
    }

    private static String callers() {
      return Arrays.stream(new Throwable().getStackTrace())
          .map(frame -> frame.getClassName() + "." + frame.getMethodName())
          .collect(Collectors.joining(" < "));
    }

    private String answer(String question) {
      if (question.equals("block")) {
        runtime.root().call(Watched::block).await();
      } else {
        ListenOptions plain = ListenOptions.port(0);
        useTcp(plain);
        useHttp("http", plain, Path.of(question));
        useHttp("https", plain.withTls(TestCertificate.SERVER), Path.of(question));
      }
      return String.join("; ", seen);
    }

    private static Promise<Void> block() {
      LockSupport.parkNanos(1);
      return Promise.done();
    }

    private void useTcp(ListenOptions where) {
      Server echo = runtime.net().listen(where, socket -> socket.pipe(socket)).await();
      var socket = runtime.net().connect("localhost", echo.port()).await();
      var unused = socket.write(UPLOAD).thenCompose(written -> socket.end());
      assertThat(runtime.streams().collect(socket, UPLOAD.length()).await()).isEqualTo(UPLOAD);
    }

    private void useHttp(String scheme, ListenOptions where, Path file) {
      ServerOptions options = ServerOptions.of(where);
      List<Server> servers =
          List.of(
              runtime.http().listen(options, request -> store(request, file)).await(),
              runtime
                  .http()
                  .listenBlocking(options, request -> store(request, file).await())
                  .await());
      var client = runtime.http().client(ClientOptions.DEFAULTS.withTls(TestCertificate.CLIENT));
      for (Server server : servers) {
        var request = ClientRequest.post(scheme + "://localhost:" + server.port(), UPLOAD);
        assertThat(client.fetch(request).await().body()).isEqualTo(UPLOAD);
        server.shutdown(Duration.ofSeconds(10)).await();
      }
    }

    private Promise<Response> store(Request request, Path file) {
      return request
          .body()
          .through(runtime.zlib().createGzip())
          .pipe(runtime.fs().createWriteStream(file))
          .thenCompose(stored -> runtime.crypto().randomBytes(16))
          .thenCompose(random -> runtime.timers().sleep(Duration.ofMillis(1)))
          .then(slept -> runtime.fs().createReadStream(file).through(runtime.zlib().createGunzip()))
          .then(Response.of(200)::withBody);
    }
  }
}
