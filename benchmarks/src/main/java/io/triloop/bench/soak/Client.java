package io.triloop.bench.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.bench.soak.Ports.Port;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/**
 * One connection on the JDK's blocking sockets. It shares no code with the server that it checks.
 */
final class Client implements Closeable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int PATIENCE_MILLIS = 20_000;
  private static final int PIECE = 16 * 1024;

  private final Ports ports;
  private final Socket raw = new Socket();
  private final Socket socket;
  private final InputStream input;
  private Duration pauseBetweenPieces = Duration.ZERO;

  Client(Ports ports, Port port) throws IOException {
    this.ports = ports;
    try {
      raw.setTcpNoDelay(true);
      raw.setSoTimeout(PATIENCE_MILLIS);
      // Fixed, so that a slow reader soon holds the server up.
      raw.setReceiveBufferSize(128 * 1024);
      raw.connect(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), port.number()), PATIENCE_MILLIS);
      socket =
          port.speaks(Ports.HTTPS)
              ? ports.trust().getSocketFactory().createSocket(raw, LOOPBACK, port.number(), true)
              : raw;
      input = new BufferedInputStream(socket.getInputStream());
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  Ports ports() {
    return ports;
  }

  void send(byte[] data) throws IOException {
    socket.getOutputStream().write(data);
  }

  /** Sends from another thread, for more than the kernel holds while nobody reads the answer. */
  void sendAside(byte[] data) {
    Thread.startVirtualThread(
        () -> {
          try {
            send(data);
          } catch (IOException e) {
            // The reader finds that its answer is short, unless it has left on purpose.
          }
        });
  }

  void halfClose() throws IOException {
    socket.shutdownOutput();
  }

  void reset() throws IOException {
    raw.setSoLinger(true, 0);
    raw.close();
  }

  void slowDown(Duration pause) {
    pauseBetweenPieces = pause;
  }

  byte[] read(int length) throws IOException {
    byte[] data = new byte[length];
    for (int at = 0; at < length; at += PIECE) {
      int size = Math.min(PIECE, length - at);
      if (input.readNBytes(data, at, size) < size) {
        throw new EOFException("the answer was cut short");
      }
      LockSupport.parkNanos(pauseBetweenPieces.toNanos());
    }
    return data;
  }

  /** Reads a response, and throws unless it has this status. Returns its body. */
  byte[] response(int status) throws IOException {
    String statusLine = line();
    if (!statusLine.startsWith("HTTP/1.1 " + status + " ")) {
      throw new IOException("expected " + status + ", got '" + statusLine + "'");
    }
    int length = -1;
    for (String header = line(); !header.isEmpty(); header = line()) {
      if (header.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
        length = Integer.parseInt(header.substring(header.indexOf(':') + 1).strip());
      }
    }
    return length >= 0 ? read(length) : chunks();
  }

  private byte[] chunks() throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (int size = -1; size != 0; ) {
      size = Integer.parseInt(line(), 16);
      body.writeBytes(read(size));
      if (!line().isEmpty()) {
        throw new IOException("a chunk was longer than its size");
      }
    }
    return body.toByteArray();
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next; (next = input.read()) != '\n'; ) {
      if (next < 0) {
        throw new EOFException("the connection ended before the response did");
      }
      line.write(next);
    }
    return line.toString(ISO_8859_1).strip();
  }

  void expectEnd() throws IOException {
    if (input.read() >= 0) {
      throw new IOException("more came after the last answer");
    }
  }

  static void check(byte[] got, byte[] expected) throws IOException {
    int at = Arrays.mismatch(got, expected);
    if (at >= 0) {
      throw new IOException(
          "got %d bytes for %d, wrong from byte %d: '%s'"
              .formatted(
                  got.length,
                  expected.length,
                  at,
                  new String(got, at, Math.min(got.length - at, 80), ISO_8859_1)
                      .replaceAll("[^ -~]", "?")));
    }
  }

  @Override
  public void close() throws IOException {
    raw.close();
  }
}
