package io.triloop.spi.http;

import io.triloop.http.Headers;
import io.triloop.http.RawHeaders;
import io.triloop.http.Response;

/**
 * How one response is delimited, decided once for every server.
 *
 * @param headers the handler's, less those that the other components stand for
 * @param needsDate whether the handler left Date to the server
 * @param length the Content-Length to send, or -1 for none
 * @param sendsBody false for HEAD, 204, 205 and 304, whose body is dropped
 * @param close whether the connection ends after this response
 */
public record Framing(
    Headers headers,
    boolean needsDate,
    long length,
    boolean chunked,
    boolean sendsBody,
    boolean close) {

  private static final byte[] CONTENT_LENGTH = Output.ascii("Content-Length: ");
  private static final byte[] CHUNKED = Output.ascii("Transfer-Encoding: chunked\r\n");
  private static final byte[] CLOSE = Output.ascii("Connection: close\r\n");
  private static final byte[] KEEP_ALIVE = Output.ascii("Connection: keep-alive\r\n");

  /**
   * Frames {@code response}.
   *
   * @param keepAlive whether the client and the server would both use the connection again
   * @throws IllegalArgumentException if its Content-Length counts, and is no number
   */
  public static Framing of(Response response, boolean toHead, boolean http10, boolean keepAlive) {
    int status = response.status();
    Headers headers = response.headers();
    boolean whole = response.stream() == null;
    long length = whole && status != 304 ? response.bytes().length() : -1;
    boolean needsDate = true;
    boolean close = !keepAlive;
    if (!RawHeaders.isPlain(headers)) {
      String declared = headers.get("Content-Length");
      if (declared != null && (length < 0 || (toHead && length == 0))) {
        length = parseLength(declared);
      }
      needsDate = !headers.contains("Date");
      close |= headers.contains("Connection") && saysClose(headers);
      headers =
          headers.without("Content-Length").without("Transfer-Encoding").without("Connection");
    }
    if (status == 204 || status == 205 || status == 304) {
      long stated = status == 304 ? length : status == 205 ? 0 : -1;
      return new Framing(headers, needsDate, stated, false, false, close);
    }
    // HTTP/1.0 has no chunks, so there only the close can end a body of unknown length.
    close |= length < 0 && http10 && !toHead;
    return new Framing(headers, needsDate, length, length < 0 && !http10, !toHead, close);
  }

  static boolean saysClose(Headers headers) {
    return headers.items("Connection").stream().anyMatch("close"::equalsIgnoreCase);
  }

  /** Reads a Content-Length that user code has given. */
  public static long parseLength(String declared) {
    long length = Syntax.decimal(Output.ascii(declared), 0, declared.length());
    if (length < 0) {
      throw new IllegalArgumentException("Content-Length must be a number, not " + declared);
    }
    return length;
  }

  /** Writes the header that delimits a body: its length, or without one, perhaps chunks. */
  static void writeLength(long length, boolean chunked, Output output) {
    if (length >= 0) {
      output.put(CONTENT_LENGTH);
      output.putDecimal(length);
      output.putLineEnd();
    } else if (chunked) {
      output.put(CHUNKED);
    }
  }

  /** Writes the status line and the headers. */
  public void writeHead(Response response, boolean http10, Output output) {
    output.put(Statuses.line(response.status(), response.reason()));
    output.put(RawHeaders.lines(headers));
    if (needsDate) {
      output.put(HttpDate.now().line);
    }
    writeLength(length, chunked, output);
    if (close || http10) {
      output.put(close ? CLOSE : KEEP_ALIVE);
    }
    output.putLineEnd();
  }
}
