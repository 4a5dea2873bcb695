package io.triloop.stream;

import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.Registration;
import org.jspecify.annotations.Nullable;

/**
 * A source that is pulled from, one read at a time: while nobody reads, it fetches nothing. It
 * releases itself at its end or on an error. Its methods may be called from any context.
 */
public interface ReadStream<T> extends Destroyable {
  /**
   * Fulfils with the next item, or with null at the end. A second read while one is outstanding
   * rejects with {@code ERR_READ_PENDING}.
   */
  Promise<@Nullable T> read();

  /** As {@link #read()}. An abort destroys the stream, since the item may be half taken. */
  default Promise<@Nullable T> read(AbortSignal signal) {
    Registration listener = signal.onAbort(this::destroy);
    return read().finallyDo(listener::cancel);
  }

  /** As {@link #read()}, in blocking style. */
  default @Nullable T readSync() {
    return read().await();
  }
}
