package io.triloop.spi.http;

import io.triloop.RawBytes;
import io.triloop.http.Headers;
import io.triloop.http.RawHeaders;

/**
 * The header section of a request, a response or a trailer. One pass checks every byte, and notes
 * what the few fields that frame a message say; all else stays as offsets into the input.
 */
public class Head {
  /** What a scan returns when the input stops short. */
  static final int INCOMPLETE = -1;

  final byte[] array;
  private int fieldsStart;
  private int fieldsEnd;

  /** The Content-Length, or -1. */
  long contentLength = -1;

  boolean hasTransferEncoding;
  boolean endsChunked;
  boolean hasOtherCoding;
  boolean saysClose;
  boolean saysKeepAlive;

  Head(byte[] array) {
    this.array = array;
  }

  public final Headers headers() {
    return RawHeaders.wrap(RawBytes.wrap(array, fieldsStart, fieldsEnd - fieldsStart));
  }

  /** Returns the Content-Length, or -1 if there is none. */
  public final long contentLength() {
    return contentLength;
  }

  /** Scans the fields and the empty line after them. Returns where they end, or INCOMPLETE. */
  final int scanFields(int from, int end) throws Refusal {
    byte[] bytes = array;
    fieldsStart = from;
    for (int line = from; line < end; ) {
      int colon = Syntax.tokenEnd(bytes, line, end);
      if (colon == line) {
        fieldsEnd = line;
        return lineEnd(line, end, "a header has no valid name, or is folded");
      }
      if (colon == end) {
        break;
      }
      if (bytes[colon] != ':') {
        throw Refusal.malformed("a header's name must be a token followed at once by a colon");
      }
      int valueEnd = Syntax.textEnd(bytes, colon + 1, end);
      int next = lineEnd(valueEnd, end, "a header's value holds a control character");
      if (next == INCOMPLETE) {
        break;
      }
      int valueStart = Syntax.skipBlanks(bytes, colon + 1, valueEnd);
      onField(line, colon, valueStart, Syntax.trimBlanks(bytes, valueStart, valueEnd));
      line = next;
    }
    return INCOMPLETE;
  }

  /** Steps over the CRLF that must stand at {@code at}, or returns INCOMPLETE. */
  final int lineEnd(int at, int end, String otherwise) throws Refusal {
    if (at < end && array[at] != '\r') {
      throw Refusal.malformed(array[at] == '\n' ? "a line must end with CRLF" : otherwise);
    }
    if (at + 1 >= end) {
      return INCOMPLETE;
    }
    if (array[at + 1] != '\n') {
      throw Refusal.malformed("a CR must be followed by LF");
    }
    return at + 2;
  }

  /** Hears each field's name and trimmed value. */
  void onField(int name, int nameEnd, int value, int valueEnd) throws Refusal {
    if (is(name, nameEnd, "Connection")) {
      scanList(value, valueEnd, false);
    } else if (is(name, nameEnd, "Content-Length")) {
      if (contentLength >= 0) {
        throw Refusal.malformed("there is more than one Content-Length");
      }
      contentLength = Syntax.decimal(array, value, valueEnd);
      if (contentLength < 0) {
        throw Refusal.malformed("Content-Length must be a number of at most 18 digits");
      }
    } else if (is(name, nameEnd, "Transfer-Encoding")) {
      hasTransferEncoding = true;
      scanList(value, valueEnd, true);
    }
  }

  private void scanList(int from, int end, boolean ofCodings) throws Refusal {
    for (int item = from; item <= end; ) {
      int comma = item;
      while (comma < end && array[comma] != ',') {
        comma++;
      }
      int start = Syntax.skipBlanks(array, item, comma);
      int stop = Syntax.trimBlanks(array, start, comma);
      if (ofCodings) {
        onCoding(start, stop);
      } else {
        saysClose |= is(start, stop, "close");
        saysKeepAlive |= is(start, stop, "keep-alive");
      }
      item = comma + 1;
    }
  }

  private void onCoding(int from, int end) throws Refusal {
    if (endsChunked || from == end) {
      throw Refusal.malformed("Transfer-Encoding must end with chunked, once, and have no gaps");
    }
    endsChunked = is(from, end, "chunked");
    hasOtherCoding |= !endsChunked;
  }

  /** Refuses a head whose body two parsers could delimit differently. */
  final void checkFraming(boolean http10) throws Refusal {
    if (!hasTransferEncoding) {
      return;
    }
    if (contentLength >= 0) {
      throw Refusal.malformed("there is both a Content-Length and a Transfer-Encoding");
    }
    if (http10 || !endsChunked) {
      throw Refusal.malformed("Transfer-Encoding needs HTTP/1.1, and must end with chunked");
    }
    if (hasOtherCoding) {
      throw new Refusal(501, "the only transfer coding known here is chunked");
    }
  }

  /** Tells whether the sender lets the connection be used again. */
  final boolean keepsAlive(boolean http10) {
    return !saysClose && (!http10 || saysKeepAlive);
  }

  /**
   * Checks the eight bytes of an HTTP version, as far as they have come. Returns whether all have.
   */
  final boolean scanVersion(int from, int end) throws Refusal {
    String pattern = "HTTP/0.0";
    int length = Math.min(end - from, pattern.length());
    for (int i = 0; i < length; i++) {
      byte found = array[from + i];
      boolean isDigit = found >= '0' && found <= '9';
      if (pattern.charAt(i) == '0' ? !isDigit : found != pattern.charAt(i)) {
        throw Refusal.malformed("the version must read like HTTP/1.1");
      }
    }
    if (length == pattern.length() && array[from + 5] != '1') {
      throw new Refusal(505, "only HTTP/1.1 and HTTP/1.0 are spoken here");
    }
    return length == pattern.length();
  }

  final boolean is(int from, int end, String word) {
    return Syntax.equalsIgnoreCase(array, from, end, word);
  }
}
