package io.triloop.http;

import io.triloop.Bytes;
import java.util.List;

/** Moves between {@link Headers} and their wire form without copying, for codecs and adapters. */
public final class RawHeaders {
  private static final List<String> CODECS_OWN =
      List.of("Content-Length", "Transfer-Encoding", "Connection", "Date");

  private RawHeaders() {}

  /** Wraps lines that a parser has checked, each ending in CRLF, without the empty last one. */
  public static Headers wrap(Bytes checkedLines) {
    return new Headers(checkedLines);
  }

  /** Returns the lines, each ending in CRLF. */
  public static Bytes lines(Headers headers) {
    return headers.lines;
  }

  /** Tells, quickly after the first time, that no field is one that the codec writes itself. */
  public static boolean isPlain(Headers headers) {
    byte plain = headers.plain;
    if (plain == 0) {
      plain = 1;
      for (String name : CODECS_OWN) {
        plain = headers.contains(name) ? -1 : plain;
      }
      headers.plain = plain;
    }
    return plain > 0;
  }
}
