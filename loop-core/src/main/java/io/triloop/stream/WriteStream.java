package io.triloop.stream;

import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.Registration;
import org.jspecify.annotations.Nullable;

/**
 * A sink. Writes go out in order; a producer that waits for each has backpressure, and one that
 * does not queues them in memory. Its methods may be called from any context.
 */
public interface WriteStream<T> extends Destroyable {
  /** Fulfils once the destination has taken {@code item}. */
  Promise<@Nullable Void> write(T item);

  /** As {@link #write(Object)}. An abort destroys the stream, since the item may be half sent. */
  default Promise<@Nullable Void> write(T item, AbortSignal signal) {
    Registration listener = signal.onAbort(this::destroy);
    return write(item).finallyDo(listener::cancel);
  }

  /** As {@link #write(Object)}, in blocking style. */
  default void writeSync(T item) {
    write(item).await();
  }

  /**
   * Says that nothing more will be written, and fulfils once all has been taken. A later write
   * rejects with {@code ERR_STREAM_WRITE_AFTER_END}.
   */
  Promise<@Nullable Void> end();

  /**
   * Tells whether a producer may write again without waiting for its last write. A sink says yes
   * while it is gathering small writes into one.
   */
  default boolean hasRoom() {
    return false;
  }

  /**
   * Fulfils once this has closed, for whatever reason, so that a pipe need not wait for its next
   * write to find out. For a sink that cannot tell, it never does.
   */
  default Promise<@Nullable Void> closed() {
    return Promise.<@Nullable Void>withResolvers().promise();
  }
}
