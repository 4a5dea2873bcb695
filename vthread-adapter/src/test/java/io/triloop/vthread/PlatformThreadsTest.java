package io.triloop.vthread;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.RuntimeOptions;
import io.triloop.contract.Contract;
import io.triloop.http.Response;
import io.triloop.net.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlatformThreadsTest extends Contract {
  private static final String REQUEST = "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n";

  @ParameterizedTest
  @EnumSource(names = {"VIRTUAL", "PLATFORM"})
  void aConnectionKeepsOneThreadOfTheChosenKind(RuntimeOptions.Threads kind) throws IOException {
    recreate(RuntimeOptions.DEFAULTS.withThreads(kind));
    List<Thread> threads = new CopyOnWriteArrayList<>();
    Server server =
        runtime
            .http()
            .listenBlocking(
                0,
                request -> {
                  threads.add(Thread.currentThread());
                  runtime.timers().sleepSync(ms(1));
                  return Response.text(request.bytesSync().text());
                })
            .await();
    try (Socket client = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      send(client, REQUEST + "\r\nab" + REQUEST + "Connection: close\r\n\r\nc");
      eventually("the second handler runs", () -> threads.size() == 2);
      send(client, "d");
      assertThat(new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .containsSubsequence("\r\n\r\nab", "\r\n\r\ncd");
    }
    assertThat(threads.getLast()).isSameAs(threads.getFirst());
    assertThat(threads.getFirst().isVirtual()).isEqualTo(kind == RuntimeOptions.Threads.VIRTUAL);
  }

  private static void send(Socket client, String text) throws IOException {
    client.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
  }
}
