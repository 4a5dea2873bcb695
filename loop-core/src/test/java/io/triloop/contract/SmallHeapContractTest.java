package io.triloop.contract;

import static io.triloop.contract.Contract.RUNTIME;
import static io.triloop.contract.Contract.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.net.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An HTTP server in a JVM with a 192 MiB heap, in its runtime's own handler style. */
@Tag("slow")
@Timeout(120)
class SmallHeapContractTest {
  private static final int IDLE_CONNECTIONS = 15_000;

  /** On {@code reactor}, a quarter more than plain Reactor Netty's 2.2 KB. */
  private static final int BYTES_PER_IDLE_CONNECTION =
      switch (RUNTIME) {
        case "loop" -> 1024;
        case "vthread" -> 7 * 1024;
        default -> 2816;
      };

  private final List<SocketChannel> clients = new ArrayList<>();
  private ChildJvm server;
  private int port;

  @BeforeEach
  void start() throws Exception {
    server =
        ChildJvm.start(
            Hello.class,
            "-Xmx192m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:MarkSweepDeadRatio=0");
    port = Integer.parseInt(server.ask("port"));
    assertAnswers();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    for (SocketChannel client : clients) {
      client.close();
    }
  }

  @Test
  void holdsFifteenThousandIdleConnections() throws Exception {
    long limit = ProcessResources.system().getMaxFileDescriptorCount();
    assumeTrue(limit > IDLE_CONNECTIONS + 1000, "the descriptor limit is only " + limit);
    long heapBefore = Long.parseLong(server.ask("heap"));
    while (clients.size() < IDLE_CONNECTIONS) {
      List<SocketChannel> batch = connect(100);
      for (SocketChannel client : batch) {
        client.write(requests("/", 1));
      }
      for (SocketChannel client : batch) {
        assertThat(client.read(ByteBuffer.allocate(1024))).isPositive();
      }
    }
    assertThat(Integer.parseInt(server.ask("connections"))).isEqualTo(IDLE_CONNECTIONS);
    long each = (Long.parseLong(server.ask("heap")) - heapBefore) / IDLE_CONNECTIONS;
    System.out.println(RUNTIME + ": " + each + " bytes of live heap for each idle connection");
    assertAnswers();
    // A tenth is left for the JDK's own objects, whose sizes change between its versions.
    assertThat(each).isLessThanOrEqualTo(BYTES_PER_IDLE_CONNECTION * 11L / 10);
  }

  @Test
  void survivesClientsThatPipelineWithoutEverReading() throws Exception {
    long heapBefore = Long.parseLong(server.ask("heap"));
    List<SocketChannel> flooders = connect(16);
    List<ByteBuffer> floods = new ArrayList<>();
    for (SocketChannel flooder : flooders) {
      flooder.configureBlocking(false);
      floods.add(requests(floods.size() % 2 == 0 ? "/" : "/large", 1000));
    }
    // A server that never stops reading keeps this going until it runs out of memory.
    for (int refusals = 0; refusals < 10; ) {
      long taken = 0;
      for (int i = 0; i < flooders.size(); i++) {
        ByteBuffer flood = floods.get(i);
        taken += flooders.get(i).write(flood.hasRemaining() ? flood : flood.clear());
      }
      refusals = taken == 0 ? refusals + 1 : 0;
      Thread.sleep(Duration.ofMillis(taken == 0 ? 50 : 0));
    }
    assertAnswers();
    assertThat(Long.parseLong(server.ask("heap")) - heapBefore).isLessThan(16 << 20);
    for (SocketChannel flooder : flooders) {
      flooder.close();
    }
    assertThat(server.ask("wait for none")).isEqualTo("0");
    assertThat(server.output()).isEmpty();
  }

  private List<SocketChannel> connect(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      SocketChannel client = SocketChannel.open();
      clients.add(client);
      // A reset leaves no port waiting, so the next runtime's test has them all again.
      client.setOption(StandardSocketOptions.SO_LINGER, 0);
      client.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }
    return List.copyOf(clients.subList(clients.size() - count, clients.size()));
  }

  private static ByteBuffer requests(String target, int count) {
    return ByteBuffer.wrap(RawHttp.get(target).repeat(count).getBytes(US_ASCII));
  }

  private void assertAnswers() throws IOException {
    try (RawHttp client = new RawHttp(port)) {
      assertThat(client.send(RawHttp.get("/")).read().body()).isEqualTo(Hello.TEXT);
    }
  }

  static final class Hello {
    private static final String TEXT = "Hello, World!";

    private Hello() {}

    public static void main(String[] args) {
      AsyncRuntime runtime = AsyncRuntime.create();
      Server server =
          (RUNTIME.equals("vthread")
                  ? runtime.http().listenBlocking(0, Hello::answer)
                  : runtime.http().listen(0, request -> Promise.resolve(answer(request))))
              .await();
      ChildJvm.answerQuestions(question -> String.valueOf(figure(question, server)));
    }

    private static Response answer(Request request) {
      return Response.text(request.path().equals("/large") ? TEXT.repeat(5000) : TEXT);
    }

    private static long figure(String question, Server server) {
      if (question.equals("wait for none")) {
        eventually("all have gone", () -> server.connections() == 0);
      }
      return switch (question) {
        case "port" -> server.port();
        case "heap" -> ProcessResources.liveHeap();
        default -> server.connections();
      };
    }
  }
}
