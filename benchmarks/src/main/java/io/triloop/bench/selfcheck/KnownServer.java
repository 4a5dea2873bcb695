package io.triloop.bench.selfcheck;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Burn;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A server simple enough that its behaviour is known: a thread per connection, and none of the
 * runtimes' code. Its first argument is a percentage to add to all CPU work, and a second, {@code
 * echo}, makes it a raw echo server.
 *
 * <ul>
 *   <li>{@code /delay/MS} waits.
 *   <li>{@code /burn/ROUNDS} works.
 *   <li>{@code /stall/N} answers at once, except that its N-th request stops the whole server for a
 *       second.
 * </ul>
 */
public final class KnownServer {
  static final long STALL_MS = 1000;

  private static final long MILLI = 1_000_000;
  private static final byte[] OK =
      "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok".getBytes(US_ASCII);

  private final int extraPercent;
  private final boolean echo;
  private final AtomicLong stallRequests = new AtomicLong();
  private final AtomicLong checksum = new AtomicLong();
  private volatile long stalledUntil = System.nanoTime();

  private KnownServer(int extraPercent, boolean echo) {
    this.extraPercent = extraPercent;
    this.echo = echo;
  }

  public static void main(String[] args) throws IOException {
    var server = new KnownServer(Integer.parseInt(args[0]), List.of(args).contains("echo"));
    try (var listener = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress())) {
      new ServerControl().counter("checksum", server.checksum::get).ready(listener.getLocalPort());
      while (true) {
        Socket socket = listener.accept();
        Thread.ofPlatform().daemon().start(() -> server.serve(socket));
      }
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      OutputStream out = socket.getOutputStream();
      if (echo) {
        socket.getInputStream().transferTo(out);
        return;
      }
      var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.startsWith("GET ")) {
          int slash = line.indexOf('/', "GET /".length());
          act(
              line.substring("GET /".length(), slash),
              Long.parseLong(line, slash + 1, line.lastIndexOf(' '), 10));
        } else if (line.isEmpty()) {
          out.write(OK);
        }
      }
    } catch (IOException e) {
      System.err.println("connection lost: " + e.getMessage());
    }
  }

  private void act(String route, long amount) {
    switch (route) {
      case "delay" -> sleepUntil(System.nanoTime() + amount * MILLI);
      case "burn" -> checksum.addAndGet(Burn.run(Burn.SEED, amount * (100 + extraPercent) / 100));
      default -> {
        if (stallRequests.incrementAndGet() == amount) {
          stalledUntil = System.nanoTime() + STALL_MS * MILLI;
        }
        sleepUntil(stalledUntil);
      }
    }
  }

  private static void sleepUntil(long deadline) {
    for (long left; (left = deadline - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }
}
