package io.triloop.stream;

import org.jspecify.annotations.Nullable;

/** Either end of a stream, which can be given up at any time. */
public interface Destroyable extends AutoCloseable {
  /**
   * Releases what the stream holds, now. Pending and later operations reject with {@code reason},
   * or with {@code ERR_STREAM_DESTROYED} if it is null. Only the first call counts.
   */
  void destroy(@Nullable Throwable reason);

  /** The same as {@code destroy(null)}. To finish writing, wait for {@code end()} first. */
  @Override
  default void close() {
    destroy(null);
  }
}
