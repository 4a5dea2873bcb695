package io.triloop.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads one response at a time from bytes split anywhere, and checks it against its request.
 *
 * <p>A response is lines (status, headers, chunk sizes, trailers) and counted runs of body. Lines
 * are read in place, and copied only when a read ends inside one. Bodies are compared as they pass
 * and never kept. A right response allocates nothing.
 */
final class ResponseReader {
  private enum State {
    STATUS,
    HEADERS,
    BODY,
    BODY_UNTIL_CLOSE,
    CHUNK_SIZE,
    CHUNK,
    CHUNK_END,
    TRAILERS,
    DONE
  }

  private static final int MAX_LINE = 64 << 10;
  private static final byte[] NOTHING = {};

  private final boolean echo;
  private Request request;
  private State state = State.DONE;
  private byte[] partialLine = NOTHING;
  private int status;
  private long remaining;
  private long received;
  private boolean chunked;
  private boolean closes;
  private boolean differs;

  ResponseReader(boolean echo, Request first) {
    this.echo = echo;
    this.request = first;
  }

  void expect(Request next) {
    request = next;
    state = echo ? State.BODY : State.STATUS;
    remaining = echo ? next.length() : -1;
    partialLine = NOTHING;
    received = 0;
    chunked = false;
    closes = false;
    differs = false;
  }

  /** Reads until the response or the input ends, and returns the position reached. */
  int read(byte[] bytes, int from, int to) throws ProtocolException {
    while (from < to && state != State.DONE) {
      from =
          switch (state) {
            case BODY, BODY_UNTIL_CLOSE, CHUNK -> readBody(bytes, from, to);
            default -> readLine(bytes, from, to);
          };
    }
    return from;
  }

  /** Tells the reader that the server closed, which ends a response of no stated length. */
  void endOfInput() {
    if (state == State.BODY_UNTIL_CLOSE) {
      state = State.DONE;
    }
  }

  boolean isDone() {
    return state == State.DONE;
  }

  /** Whether the server will close the connection after this response. */
  boolean closes() {
    return closes;
  }

  /** What is wrong with the finished response, if anything. */
  @Nullable String fault() {
    if (!echo && !request.accepts(status)) {
      return "status " + status;
    }
    if (request.length() >= 0 && received != request.length()) {
      return "a body of " + received + " bytes instead of " + request.length();
    }
    return differs ? "a body with other content than expected" : null;
  }

  private int readBody(byte[] bytes, int from, int to) {
    int count = (int) Math.min(remaining, to - from);
    byte[] content = request.content();
    if (content != null && !differs) {
      int at = (int) received;
      differs =
          received + count > content.length
              || !Arrays.equals(bytes, from, from + count, content, at, at + count);
    }
    received += count;
    remaining -= count;
    if (remaining == 0) {
      state = state == State.CHUNK ? State.CHUNK_END : State.DONE;
    }
    return from + count;
  }

  private int readLine(byte[] bytes, int from, int to) throws ProtocolException {
    int end = from;
    while (end < to && bytes[end] != '\n') {
      end++;
    }
    if (end < to && partialLine.length == 0) {
      line(bytes, from, end);
      return end + 1;
    }
    int kept = partialLine.length;
    if (kept + end - from > MAX_LINE) {
      throw new ProtocolException("a response line longer than 64 KiB");
    }
    byte[] joined = Arrays.copyOf(partialLine, kept + end - from);
    System.arraycopy(bytes, from, joined, kept, end - from);
    if (end == to) {
      partialLine = joined;
      return to;
    }
    partialLine = NOTHING;
    line(joined, 0, joined.length);
    return end + 1;
  }

  private void line(byte[] bytes, int from, int to) throws ProtocolException {
    if (to > from && bytes[to - 1] == '\r') {
      to--;
    }
    switch (state) {
      case STATUS -> statusLine(bytes, from, to);
      case HEADERS -> {
        if (from == to) {
          endOfHead();
        } else {
          header(bytes, from, to);
        }
      }
      case CHUNK_SIZE -> {
        remaining = number(bytes, from, to, 16);
        state = remaining == 0 ? State.TRAILERS : State.CHUNK;
      }
      case CHUNK_END -> {
        if (from != to) {
          throw new ProtocolException("a chunk longer than its stated size");
        }
        state = State.CHUNK_SIZE;
      }
      default -> state = from == to ? State.DONE : State.TRAILERS;
    }
  }

  private void statusLine(byte[] bytes, int from, int to) throws ProtocolException {
    if (to - from < 12 || !startsWith(bytes, from, to, "http/1.")) {
      throw malformed("status line", bytes, from, to);
    }
    closes = bytes[from + 7] == '0';
    status = (int) number(bytes, from + 9, from + 12, 10);
    state = State.HEADERS;
  }

  private void header(byte[] bytes, int from, int to) throws ProtocolException {
    if (startsWith(bytes, from, to, "content-length:")) {
      remaining = number(bytes, from + "content-length:".length(), to, 10);
    } else if (startsWith(bytes, from, to, "transfer-encoding:")) {
      chunked = contains(bytes, from, to, "chunked");
    } else if (startsWith(bytes, from, to, "connection:")) {
      closes =
          !contains(bytes, from, to, "keep-alive")
              && (closes || contains(bytes, from, to, "close"));
    }
  }

  private void endOfHead() {
    if (status < 200) {
      expect(request);
    } else if (status == 204 || status == 304 || request.method().equals("HEAD")) {
      state = State.DONE;
    } else if (chunked) {
      state = State.CHUNK_SIZE;
    } else if (remaining >= 0) {
      state = remaining == 0 ? State.DONE : State.BODY;
    } else {
      remaining = Long.MAX_VALUE;
      closes = true;
      state = State.BODY_UNTIL_CLOSE;
    }
  }

  private static long number(byte[] bytes, int from, int to, int radix) throws ProtocolException {
    long value = 0;
    int digits = 0;
    for (int i = from; i < to && bytes[i] != ';'; i++) {
      if (bytes[i] != ' ' && bytes[i] != '\t') {
        int digit = Character.digit(bytes[i] & 0xff, radix);
        if (digit < 0 || ++digits > 15) {
          throw malformed("number", bytes, from, to);
        }
        value = value * radix + digit;
      }
    }
    if (digits == 0) {
      throw malformed("number", bytes, from, to);
    }
    return value;
  }

  private static boolean startsWith(byte[] bytes, int from, int to, String lowerCase) {
    if (to - from < lowerCase.length()) {
      return false;
    }
    for (int i = 0; i < lowerCase.length(); i++) {
      if ((bytes[from + i] | 0x20) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean contains(byte[] bytes, int from, int to, String lowerCase) {
    for (int i = to - lowerCase.length(); i >= from; i--) {
      if (startsWith(bytes, i, to, lowerCase)) {
        return true;
      }
    }
    return false;
  }

  private static ProtocolException malformed(String what, byte[] bytes, int from, int to) {
    String text = new String(bytes, from, Math.min(to - from, 40), ISO_8859_1);
    return new ProtocolException("a malformed " + what + ": " + text.replaceAll("[^ -~]", "?"));
  }
}
