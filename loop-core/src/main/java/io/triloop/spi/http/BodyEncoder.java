package io.triloop.spi.http;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import org.jspecify.annotations.Nullable;

/** Frames a streamed body, and holds it to the length that was promised for it. */
public final class BodyEncoder {
  private final long length;
  private final boolean chunked;
  private long seen;

  /** Takes the Content-Length, or -1 if there is none. */
  public BodyEncoder(long length, boolean chunked) {
    this.length = length;
    this.chunked = chunked;
  }

  /** Counts the stream's next item, or its end if null, and throws if that breaks the promise. */
  public void check(@Nullable Bytes item) {
    seen += item == null ? 0 : item.length();
    if (length >= 0 && (item == null ? seen < length : seen > length)) {
      throw new AsyncException(
          "ERR_HTTP_CONTENT_LENGTH_MISMATCH",
          "Content-Length is " + length + ", but the body's stream gave " + seen + " bytes");
    }
  }

  /** Writes an item, or the end, that has passed {@link #check}. */
  public void write(@Nullable Bytes item, Output output) {
    if (!chunked) {
      output.put(item == null ? Bytes.EMPTY : item);
    } else if (item == null) {
      output.putLastChunk();
    } else {
      output.putChunk(item);
    }
  }
}
