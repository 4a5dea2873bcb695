package io.triloop.contract;

import static io.triloop.contract.RawHttp.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.http.Response;
import io.triloop.net.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where HTTP handlers run, and what they may wait for. */
class HttpThreadsContractTest extends Contract {
  private static String fetch(Server server) throws IOException {
    try (RawHttp client = new RawHttp(server.port())) {
      return client.send(get("/")).read().body();
    }
  }

  @Test
  void runsEachStyleOnTheThreadsItClaims() throws IOException {
    Server promises =
        runtime
            .http()
            .listen(
                0,
                request -> Promise.resolve(Response.text("" + Thread.currentThread().isVirtual())))
            .await();
    Server blocking =
        runtime
            .http()
            .listenBlocking(0, request -> Response.text("" + Thread.currentThread().isVirtual()))
            .await();
    assertThat(fetch(promises)).isEqualTo("" + RUNTIME.equals("vthread"));
    assertThat(fetch(blocking)).isEqualTo("true");
  }

  @Test
  void servesAHundredBlockingHandlersThatEachAwaitAFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "content");
    AtomicInteger arrived = new AtomicInteger();
    Deferred<Void> allHere = runtime.deferred();
    Server server =
        runtime
            .http()
            .listenBlocking(
                0,
                request -> {
                  if (arrived.incrementAndGet() == 100) {
                    allHere.resolve(null);
                  }
                  allHere.promise().await();
                  return Response.of(200).withBody(runtime.fs().readFile(file).await());
                })
            .await();
    List<RawHttp> clients = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      clients.add(new RawHttp(server.port()).send(get("/")));
    }
    for (RawHttp client : clients) {
      try (client) {
        assertThat(client.read().body()).isEqualTo("content");
      }
    }
  }

  @Test
  void drainsOneHandlersMicrotasksBeforeCallingTheNext() throws IOException {
    StringBuilder order = new StringBuilder();
    Server server =
        runtime
            .http()
            .listen(
                0,
                request -> {
                  order.append("handler ");
                  runtime.timers().queueMicrotask(() -> order.append("microtask "));
                  runtime.timers().nextTick(() -> order.append("tick "));
                  return Promise.resolve(Response.text(order.toString()));
                })
            .await();
    try (RawHttp client = new RawHttp(server.port())) {
      client.send(get("/") + get("/")).read();
      assertThat(client.read().body()).isEqualTo("handler tick microtask handler ");
    }
  }

  @Test
  void namesAPortThatIsInUse() {
    int port = runtime.http().listenBlocking(0, request -> Response.of(204)).await().port();
    assertThat(
            assertRejects(
                runtime.http().listenBlocking(port, request -> Response.of(204)), "EADDRINUSE"))
        .hasMessageContaining("127.0.0.1:" + port);
  }
}
