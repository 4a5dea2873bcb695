package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what will leave in one write. Small pieces are copied together, and large ones are passed
 * on as they are. Between writes this holds no memory.
 */
public final class Output {
  private static final byte[] NOTHING = {};
  private static final byte[] CRLF = ascii("\r\n");
  private static final byte[] LAST_CHUNK = ascii("0\r\n\r\n");
  private static final int LARGEST_COPY = 1024;
  private static final int LARGEST_GUESS = 8192;

  private byte[] buffer = NOTHING;
  private int start;
  private int end;
  private @Nullable List<Bytes> earlier;
  private long earlierSize;

  /** A connection's next write tends to be as long as its last, which saves growing the buffer. */
  private int guess = 256;

  static byte[] ascii(String text) {
    return text.getBytes(ISO_8859_1);
  }

  public long size() {
    return earlierSize + end - start;
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public void put(byte[] piece) {
    reserve(piece.length);
    System.arraycopy(piece, 0, buffer, end, piece.length);
    end += piece.length;
  }

  public void put(Bytes piece) {
    if (piece.length() <= LARGEST_COPY) {
      reserve(piece.length());
      piece.copyTo(buffer, end);
      end += piece.length();
      return;
    }
    if (earlier == null) {
      earlier = new ArrayList<>(4);
    }
    earlierSize += end - start + piece.length();
    earlier.add(RawBytes.wrap(buffer, start, end - start));
    earlier.add(piece);
    start = end;
  }

  public void putLineEnd() {
    put(CRLF);
  }

  /** Writes a number that is not negative. */
  public void putDecimal(long number) {
    int digits = 1;
    for (long rest = number; rest >= 10; rest /= 10) {
      digits++;
    }
    reserve(digits);
    long rest = number;
    for (int at = end + digits - 1; at >= end; at--, rest /= 10) {
      buffer[at] = (byte) ('0' + rest % 10);
    }
    end += digits;
  }

  /** Writes one chunk of a chunked body. An empty one would end the body, and is left out. */
  public void putChunk(Bytes data) {
    if (!data.isEmpty()) {
      put(ascii(Integer.toHexString(data.length())));
      putLineEnd();
      put(data);
      putLineEnd();
    }
  }

  public void putLastChunk() {
    put(LAST_CHUNK);
  }

  private void reserve(int count) {
    if (buffer.length - end < count) {
      buffer = Arrays.copyOf(buffer, Math.max(end + count, Math.max(guess, 2 * buffer.length)));
    }
  }

  /** Removes and returns all that has been gathered. */
  public Bytes[] take() {
    Bytes last = RawBytes.wrap(buffer, start, end - start);
    List<Bytes> all = earlier;
    guess = Math.min(end + 32, LARGEST_GUESS);
    buffer = NOTHING;
    start = 0;
    end = 0;
    earlier = null;
    earlierSize = 0;
    if (all == null) {
      return new Bytes[] {last};
    }
    all.add(last);
    all.removeIf(Bytes::isEmpty);
    return all.toArray(Bytes[]::new);
  }
}
