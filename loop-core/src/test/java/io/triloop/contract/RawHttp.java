package io.triloop.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP client that shares no code with the product, and sends exactly what it is told. */
public final class RawHttp implements AutoCloseable {
  public record Reply(String statusLine, Map<String, String> headers, String body) {
    public int status() {
      return Integer.parseInt(statusLine.substring(9, 12));
    }
  }

  public final Socket socket;
  private final InputStream in;

  public RawHttp(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    in = new BufferedInputStream(socket.getInputStream());
  }

  public static String get(String target) {
    return "GET " + target + " HTTP/1.1\r\nHost: test\r\n\r\n";
  }

  public static String post(String headers, String body) {
    return "POST / HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n\r\n" + body;
  }

  public RawHttp send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return this;
  }

  /** Reads a response that has no body, whatever its headers say. */
  public Reply readHead() throws IOException {
    String statusLine = readLine();
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      int colon = line.indexOf(':');
      headers.merge(
          line.substring(0, colon), line.substring(colon + 1).trim(), (a, b) -> a + "|" + b);
    }
    return new Reply(statusLine, headers, "");
  }

  public Reply read() throws IOException {
    Reply head = readHead();
    String length = head.headers().get("Content-Length");
    StringBuilder body = new StringBuilder();
    if (head.headers().containsKey("Transfer-Encoding")) {
      for (String chunk = readChunk(); !chunk.isEmpty(); chunk = readChunk()) {
        body.append(chunk);
      }
    } else {
      body.append(length == null ? readRest() : readExactly(Integer.parseInt(length)));
    }
    return new Reply(head.statusLine(), head.headers(), body.toString());
  }

  public String readChunk() throws IOException {
    String chunk = readExactly(Integer.parseInt(readLine(), 16));
    assertThat(readLine()).isEmpty();
    return chunk;
  }

  /** Reads until the server closes. */
  public String readRest() throws IOException {
    return new String(in.readAllBytes(), ISO_8859_1);
  }

  public boolean hasInput() throws IOException {
    return in.available() > 0;
  }

  private String readExactly(int length) throws IOException {
    byte[] data = in.readNBytes(length);
    if (data.length < length) {
      throw new EOFException(data.length + " of " + length + " bytes");
    }
    return new String(data, ISO_8859_1);
  }

  private String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next; (next = in.read()) != '\n'; ) {
      if (next < 0) {
        throw new EOFException("after \"" + line.toString(ISO_8859_1) + "\"");
      }
      line.write(next);
    }
    String text = line.toString(ISO_8859_1);
    assertThat(text).endsWith("\r");
    return text.substring(0, text.length() - 1);
  }

  /** Drops the connection with a reset. */
  public void reset() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
