package io.triloop.bench.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** A server on loopback whose every connection follows a test's script. */
public final class ScriptedServer implements AutoCloseable {
  public static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  public interface Script {
    void serve(Socket socket) throws Exception;
  }

  public interface Responder {
    /** The response to a request line, or null to close the connection. */
    String respond(String requestLine) throws Exception;
  }

  final AtomicInteger accepted = new AtomicInteger();
  private final ServerSocket listener;

  ScriptedServer(ServerSocket listener, Script script) {
    this.listener = listener;
    Thread.ofPlatform().daemon().start(() -> accept(script));
  }

  public static ScriptedServer raw(Script script) throws IOException {
    return new ScriptedServer(new ServerSocket(0, 1024, InetAddress.getLoopbackAddress()), script);
  }

  public static ScriptedServer http(Responder responder) throws IOException {
    return raw(
        socket -> {
          var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
          for (String first; (first = lines.readLine()) != null; ) {
            if (lines.lines().noneMatch(String::isEmpty)) {
              return;
            }
            String response = responder.respond(first);
            if (response == null) {
              return;
            }
            socket.getOutputStream().write(response.getBytes(US_ASCII));
          }
        });
  }

  static void echo(Socket socket) throws IOException {
    socket.getInputStream().transferTo(socket.getOutputStream());
  }

  @SuppressWarnings("AddressSelection") // A literal has one address.
  public InetSocketAddress address() {
    return new InetSocketAddress("127.0.0.1", listener.getLocalPort());
  }

  private void accept(Script script) {
    try {
      while (true) {
        Socket socket = listener.accept();
        socket.setTcpNoDelay(true);
        accepted.incrementAndGet();
        Thread.ofPlatform().daemon().start(() -> serve(socket, script));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void serve(Socket socket, Script script) {
    try (socket) {
      script.serve(socket);
    } catch (Exception gone) {
      // The generator hung up; the test judges by what it counted.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
