package io.triloop.spi.http;

import io.triloop.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Takes one message's body out of the input, by its length or by its chunks. */
public final class BodyDecoder {
  private static final int CHUNK_LINE_LIMIT = 4096;

  private enum State {
    CHUNK_LINE,
    DATA,
    CHUNK_END,
    TRAILERS,
    DONE
  }

  private final boolean chunked;
  private final int trailerLimit;
  private State state;
  private long remaining;

  private BodyDecoder(boolean chunked, int trailerLimit, State state, long remaining) {
    this.chunked = chunked;
    this.trailerLimit = trailerLimit;
    this.state = state;
    this.remaining = remaining;
  }

  public static BodyDecoder ofLength(long length) {
    return new BodyDecoder(false, 0, length == 0 ? State.DONE : State.DATA, length);
  }

  /** Trailers of up to {@code trailerLimit} bytes are checked and dropped, as RFC 9110 allows. */
  public static BodyDecoder chunked(int trailerLimit) {
    return new BodyDecoder(true, trailerLimit, State.CHUNK_LINE, 0);
  }

  public boolean isDone() {
    return state == State.DONE;
  }

  /**
   * Takes all of the body that {@code input} holds, which may be nothing. Taking all at once makes
   * tiny chunks cheap, and finds a bad chunk before the good ones beside it have been acted on.
   */
  public Bytes decode(Input input) throws Refusal {
    if (!chunked) {
      return isDone() ? Bytes.EMPTY : takeData(input);
    }
    List<Bytes> parts = new ArrayList<>();
    for (boolean moved = true; moved && !input.isEmpty(); ) {
      moved =
          switch (state) {
            case CHUNK_LINE -> takeChunkLine(input);
            case DATA -> parts.add(takeData(input));
            case CHUNK_END -> takeChunkEnd(input);
            case TRAILERS -> takeTrailers(input);
            case DONE -> false;
          };
    }
    return Bytes.concat(parts);
  }

  private Bytes takeData(Input input) {
    Bytes data = input.take((int) Math.min(remaining, input.length()));
    remaining -= data.length();
    if (remaining == 0) {
      state = chunked ? State.CHUNK_END : State.DONE;
    }
    return data;
  }

  private boolean takeChunkLine(Input input) throws Refusal {
    int length = input.lineLength(CHUNK_LINE_LIMIT);
    if (length < 0) {
      if (input.length() >= CHUNK_LINE_LIMIT) {
        throw Refusal.malformed(
            "a chunk's size line is longer than " + CHUNK_LINE_LIMIT + " bytes");
      }
      return false;
    }
    byte[] array = input.array;
    int end = input.start + length - 2;
    int at = input.start;
    for (int digit; at < end && (digit = Character.digit(array[at], 16)) >= 0; at++) {
      if (remaining >= 1L << 56) {
        throw Refusal.malformed("a chunk's size is too large");
      }
      remaining = remaining * 16 + digit;
    }
    if (at == input.start || array[end] != '\r' || !areExtensions(array, at, end)) {
      throw Refusal.malformed("a chunk must begin with its size in hexadecimal, and then CRLF");
    }
    input.skip(length);
    state = remaining == 0 ? State.TRAILERS : State.DATA;
    return true;
  }

  private static boolean areExtensions(byte[] array, int from, int end) {
    int at = from;
    while (at >= 0 && at < end) {
      int semicolon = Syntax.skipBlanks(array, at, end);
      at = array[semicolon] == ';' ? wordEnd(array, semicolon + 1, end, false) : -1;
      int equals = at < 0 ? end : Syntax.skipBlanks(array, at, end);
      if (array[equals] == '=') {
        at = wordEnd(array, equals + 1, end, true);
      }
    }
    return at == end;
  }

  /** Steps over blanks and then a token or quoted string. Returns -1 if there is none. */
  private static int wordEnd(byte[] array, int from, int end, boolean mayBeQuoted) {
    int start = Syntax.skipBlanks(array, from, end);
    if (!mayBeQuoted || array[start] != '"') {
      int stop = Syntax.tokenEnd(array, start, end);
      return stop == start ? -1 : stop;
    }
    for (int at = start + 1; at < end; at += array[at] == '\\' ? 2 : 1) {
      if (array[at] == '"') {
        return Syntax.textEnd(array, start, at) == at ? at + 1 : -1;
      }
    }
    return -1;
  }

  private boolean takeChunkEnd(Input input) throws Refusal {
    boolean whole = input.length() > 1;
    if (input.array[input.start] != '\r' || (whole && input.array[input.start + 1] != '\n')) {
      throw Refusal.malformed("a chunk's data must be followed by CRLF");
    }
    if (whole) {
      input.skip(2);
      state = State.CHUNK_LINE;
    }
    return whole;
  }

  private boolean takeTrailers(Input input) throws Refusal {
    if (!input.isWorthParsing(trailerLimit)) {
      return false;
    }
    int end = input.start + Math.min(input.length(), trailerLimit);
    int trailersEnd = new Head(input.array).scanFields(input.start, end);
    if (trailersEnd != Head.INCOMPLETE) {
      input.skip(trailersEnd - input.start);
      state = State.DONE;
    } else if (input.length() >= trailerLimit) {
      throw new Refusal(431, "the trailers are longer than " + trailerLimit + " bytes");
    }
    return false;
  }
}
