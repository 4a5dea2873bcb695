package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A request's line and headers, parsed and checked. */
public final class RequestHead extends Head {
  private final int start;
  private int methodEnd;
  private int targetEnd;
  private int headEnd;
  private int emptyPort = -1;
  private boolean http10;
  private boolean hasHost;
  private boolean expectsContinue;
  private boolean expectsOther;

  private RequestHead(byte[] array, int start) {
    super(array);
    this.start = start;
  }

  /** Takes a head of at most {@code limit} bytes from {@code input}, or returns null for more. */
  public static @Nullable RequestHead parse(Input input, int limit) throws Refusal {
    // Old clients send an extra CRLF after a body.
    while (input.length() > 1
        && input.array[input.start] == '\r'
        && input.array[input.start + 1] == '\n') {
      input.skip(2);
    }
    if (!input.isWorthParsing(limit) || (input.length() == 1 && input.array[input.start] == '\r')) {
      return null;
    }
    RequestHead head = new RequestHead(input.array, input.start);
    int end = input.start + Math.min(input.length(), limit);
    int lineEnd = head.scanRequestLine(end);
    int headEnd = lineEnd == INCOMPLETE ? INCOMPLETE : head.scanFields(lineEnd, end);
    if (headEnd != INCOMPLETE) {
      head.check();
      head.headEnd = headEnd;
      input.skip(headEnd - input.start);
      return head;
    }
    if (input.length() < limit) {
      return null;
    }
    throw lineEnd == INCOMPLETE
        ? new Refusal(414, "the request line is longer than " + limit + " bytes")
        : new Refusal(431, "the headers are longer than " + limit + " bytes");
  }

  private int scanRequestLine(int end) throws Refusal {
    methodEnd = Syntax.tokenEnd(array, start, end);
    if (methodEnd == end) {
      return INCOMPLETE;
    }
    if (methodEnd == start || array[methodEnd] != ' ') {
      throw Refusal.malformed("the request must begin with a method and one space");
    }
    targetEnd = Syntax.targetEnd(array, methodEnd + 1, end);
    if (targetEnd == end) {
      return INCOMPLETE;
    }
    if (targetEnd == methodEnd + 1 || array[targetEnd] != ' ') {
      throw Refusal.malformed("the target must be visible ASCII without #, and then one space");
    }
    if (!scanVersion(targetEnd + 1, end)) {
      return INCOMPLETE;
    }
    http10 = array[targetEnd + 8] == '0';
    return lineEnd(targetEnd + 9, end, "the request line must end after the version");
  }

  @Override
  void onField(int name, int nameEnd, int value, int valueEnd) throws Refusal {
    if (is(name, nameEnd, "Host")) {
      if (hasHost || !Syntax.isAuthority(array, value, valueEnd)) {
        throw Refusal.malformed("there must be one Host, with a host name and perhaps a port");
      }
      hasHost = true;
      emptyPort = array[valueEnd - 1] == ':' ? valueEnd - 1 : -1;
    } else if (is(name, nameEnd, "Expect")) {
      expectsContinue = is(value, valueEnd, "100-continue");
      expectsOther |= !expectsContinue;
    } else {
      super.onField(name, nameEnd, value, valueEnd);
    }
  }

  private void check() throws Refusal {
    if (!hasHost && !http10) {
      throw Refusal.malformed("there is no Host");
    }
    checkFraming(http10);
    if (isMethod("CONNECT")) {
      throw new Refusal(501, "this server makes no tunnels");
    }
    if (array[methodEnd + 1] != '/') {
      checkUnusualTarget();
    }
    if (expectsOther) {
      throw new Refusal(417, "the only expectation known here is 100-continue");
    }
  }

  private void checkUnusualTarget() throws Refusal {
    String target = target();
    int authority = Targets.authorityStart(target);
    int from = methodEnd + 1;
    boolean valid =
        authority < 0
            ? target.equals("*") && isMethod("OPTIONS")
            : Syntax.isAuthority(array, from + authority, from + Targets.pathStart(target));
    if (!valid) {
      throw Refusal.malformed("the target must be a path, an http URL, or * for OPTIONS");
    }
  }

  private boolean isMethod(String method) {
    if (methodEnd - start != method.length()) {
      return false;
    }
    for (int i = 0; i < method.length(); i++) {
      if (array[start + i] != method.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public String method() {
    return isMethod("GET") ? "GET" : Syntax.text(array, start, methodEnd);
  }

  public String target() {
    return Syntax.text(array, methodEnd + 1, targetEnd);
  }

  /** Returns the head for another codec: as it came, but as HTTP/1.1 and with no empty port. */
  public Bytes asHttp11() {
    int minorVersion = targetEnd + 8;
    if (array[minorVersion] == '1' && emptyPort < 0) {
      return RawBytes.wrap(array, start, headEnd - start);
    }
    byte[] copy = Arrays.copyOfRange(array, start, headEnd);
    copy[minorVersion - start] = '1';
    if (emptyPort >= 0) {
      copy[emptyPort - start] = ' ';
    }
    return RawBytes.wrap(copy);
  }

  public boolean isHeadMethod() {
    return isMethod("HEAD");
  }

  public boolean isHttp10() {
    return http10;
  }

  /** Tells whether the client lets the connection be used again. */
  public boolean keepsAlive() {
    return keepsAlive(http10);
  }

  /** Tells whether the client waits for a 100 before it sends the body. */
  public boolean expectsContinue() {
    return expectsContinue && !http10;
  }

  /** Returns a decoder for the body, or null if there is none. */
  public @Nullable BodyDecoder body(int trailerLimit) {
    if (endsChunked) {
      return BodyDecoder.chunked(trailerLimit);
    }
    return contentLength > 0 ? BodyDecoder.ofLength(contentLength) : null;
  }
}
