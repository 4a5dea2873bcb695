package io.triloop.bench.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;

/**
 * Has the JVM compile the generator before a measurement, against a stand-in on loopback. On a
 * single core the compiler would otherwise hold requests up for milliseconds at a time, and the
 * server would get the blame.
 */
public final class Rehearsal {
  private static final int CONNECTIONS = 8;
  private static final Duration TAKE = Duration.ofMillis(10);
  private static final long LONGEST_NANOS = Duration.ofMillis(1500).toNanos();
  private static final int QUIET_TAKES = 12;

  /** The forms that responses commonly take, so that no branch is compiled as never taken. */
  private static final String[] RESPONSES = {
    "Content-Type: text/plain\r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nContent-Length: 10\r\n\r\n0123456789",
    "server: a\r\ncontent-length: 0\r\nConnection: keep-alive\r\nKeep-Alive: timeout=5\r\n\r\n",
    "Transfer-Encoding: chunked\r\n\r\na\r\n0123456789\r\n0\r\n\r\n"
  };

  private Rehearsal() {}

  /** Rehearses until the compiler is quiet, for at most 1.5 s. */
  public static void run(LoadGenerator.Options options) throws IOException {
    Request request = Request.get("/").expectingStatus(0);
    Traffic traffic = Traffic.http(request).withConnections(CONNECTIONS);
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    try (var listener = new ServerSocket(0, CONNECTIONS, InetAddress.getLoopbackAddress());
        var load =
            LoadGenerator.connect(
                new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort()),
                traffic,
                options)) {
      for (int i = 0; i < CONNECTIONS; i++) {
        Socket socket = listener.accept();
        Thread.ofPlatform().daemon().start(() -> answer(socket));
      }
      long start = System.nanoTime();
      for (int quiet = 0, take = 0;
          quiet < QUIET_TAKES && System.nanoTime() - start < LONGEST_NANOS;
          take++) {
        long compiled = compiler.getTotalCompilationTime();
        load.run(Schedule.open(take % 4 == 0 ? 400 : 40_000, TAKE));
        quiet = compiler.getTotalCompilationTime() - compiled > 1 ? 0 : quiet + 1;
      }
    }
  }

  private static void answer(Socket socket) {
    try (socket) {
      byte[] request = new byte[256];
      for (int i = 0; socket.getInputStream().read(request) > 0; i++) {
        String response = "HTTP/1.1 200 OK\r\n".concat(RESPONSES[i % RESPONSES.length]);
        socket.getOutputStream().write(response.getBytes(US_ASCII));
      }
    } catch (IOException e) {
      // The rehearsal has hung up, which is how it ends.
    }
  }
}
