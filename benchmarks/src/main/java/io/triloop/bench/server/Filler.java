package io.triloop.bench.server;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.stream.ReadStream;
import org.jspecify.annotations.Nullable;

/** A stream of so many bytes of text. */
final class Filler implements ReadStream<Bytes> {
  private static final Bytes PIECE = Bytes.of("0123456789abcde\n".repeat(4096));

  private volatile long left;

  Filler(long bytes) {
    left = bytes;
  }

  @Override
  public Promise<@Nullable Bytes> read() {
    return Promise.<@Nullable Bytes>resolve(readSync());
  }

  @Override
  public @Nullable Bytes readSync() {
    long remaining = left;
    int length = (int) Math.min(remaining, PIECE.length());
    left = remaining - length;
    return length == 0 ? null : PIECE.slice(0, length);
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    left = 0;
  }
}
