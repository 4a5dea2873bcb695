package io.triloop.spi.stream;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Joins chunks, up to a limit. */
public final class ByteCollector {
  /** The most that one {@link Bytes} can hold. */
  public static final int LARGEST = Integer.MAX_VALUE - 8;

  /** Shorter chunks are packed, or their headers would outweigh what the limit counts. */
  private static final int SMALL = 1024;

  private final int limit;
  private final String what;
  private final List<Bytes> parts = new ArrayList<>();
  private final ByteArrayOutputStream packed = new ByteArrayOutputStream(0);
  private int length;

  /** Takes the limit in bytes, and a name for what is collected. */
  public ByteCollector(int limit, String what) {
    if (limit < 0) {
      throw new IllegalArgumentException("a limit cannot be negative: " + limit);
    }
    this.limit = Math.min(limit, LARGEST);
    this.what = what;
  }

  /** Adds a chunk, or throws {@code ERR_BUFFER_TOO_LARGE}. */
  public void add(Bytes chunk) {
    if (chunk.length() > limit - length) {
      throw new AsyncException(
          "ERR_BUFFER_TOO_LARGE", what + " is longer than the limit of " + limit + " bytes");
    }
    length += chunk.length();
    if (chunk.length() < SMALL && !parts.isEmpty()) {
      packed.writeBytes(chunk.toByteArray());
    } else {
      unpack();
      parts.add(chunk);
    }
  }

  private void unpack() {
    if (packed.size() > 0) {
      parts.add(RawBytes.wrap(packed.toByteArray()));
      packed.reset();
    }
  }

  /** Returns all that was added. */
  public Bytes result() {
    unpack();
    return Bytes.concat(parts);
  }
}
