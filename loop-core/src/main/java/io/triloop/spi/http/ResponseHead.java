package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import org.jspecify.annotations.Nullable;

/** A response's status line and headers, parsed and checked. */
public final class ResponseHead extends Head {
  /** Where the status stands in {@code HTTP/1.1 200 OK}. */
  private static final int STATUS = 9;

  private static final int STATUS_END = 12;

  private final int start;
  private int status;
  private int reasonEnd;
  private int headEnd;

  private ResponseHead(byte[] array, int start) {
    super(array);
    this.start = start;
  }

  /** Takes a head of at most {@code limit} bytes from {@code input}, or returns null for more. */
  static @Nullable ResponseHead parse(Input input, int limit) throws Refusal {
    if (!input.isWorthParsing(limit)) {
      return null;
    }
    ResponseHead head = new ResponseHead(input.array, input.start);
    int end = input.start + Math.min(input.length(), limit);
    int fields = head.scanStatusLine(end);
    int headEnd = fields == INCOMPLETE ? INCOMPLETE : head.scanFields(fields, end);
    if (headEnd != INCOMPLETE) {
      head.checkFraming(head.isHttp10());
      head.headEnd = headEnd;
      input.skip(headEnd - input.start);
      return head;
    }
    if (input.length() >= limit) {
      throw new Refusal(431, "the headers are longer than " + limit + " bytes");
    }
    return null;
  }

  private int scanStatusLine(int end) throws Refusal {
    int statusEnd = start + STATUS_END;
    if (!scanVersion(start, end) || end <= statusEnd) {
      return INCOMPLETE;
    }
    status = (int) Syntax.decimal(array, start + STATUS, statusEnd);
    // The space before an empty status text is required, but many servers leave it out.
    boolean delimited = array[statusEnd] == ' ' || array[statusEnd] == '\r';
    if (array[start + STATUS - 1] != ' ' || status < 100 || !delimited) {
      throw Refusal.malformed("the version must be followed by one space and a three-digit status");
    }
    reasonEnd = Syntax.textEnd(array, statusEnd, end);
    return lineEnd(reasonEnd, end, "the status text holds a control character");
  }

  /** Returns the head as it came, for another codec. */
  public Bytes bytes() {
    return RawBytes.wrap(array, start, headEnd - start);
  }

  public int status() {
    return status;
  }

  /** Returns the status text, which may be empty. */
  public String reason() {
    int from = Syntax.skipBlanks(array, start + STATUS_END, reasonEnd);
    return Syntax.text(array, from, Syntax.trimBlanks(array, from, reasonEnd));
  }

  /** Tells whether the server lets the connection be used again. */
  boolean keepsAlive() {
    return keepsAlive(isHttp10());
  }

  private boolean isHttp10() {
    return array[start + 7] == '0';
  }
}
