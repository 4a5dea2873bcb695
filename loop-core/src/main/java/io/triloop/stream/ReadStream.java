package io.triloop.stream;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Handler;
import io.triloop.Promise;
import io.triloop.Registration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A source that is pulled from, one read at a time: while nobody reads, it stops fetching. It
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

  /**
   * Fulfils with the number of bytes that a stream of bytes gives from its start to its end, if it
   * can tell. Ask before the first read.
   */
  default Promise<OptionalLong> length() {
    return Promise.resolve(OptionalLong.empty());
  }

  /** As {@link #pipe(WriteStream, AbortSignal)}, without a signal. */
  default Promise<@Nullable Void> pipe(WriteStream<? super T> sink) {
    return pipe(sink, AbortSignal.NEVER);
  }

  /**
   * Writes every item to {@code sink}, no faster than it takes them, and then ends it. An error on
   * either side, or an abort, destroys both and rejects the promise.
   */
  default Promise<@Nullable Void> pipe(WriteStream<? super T> sink, AbortSignal signal) {
    return Pump.start(this, sink, true, signal);
  }

  /** As {@link #pipe(WriteStream, AbortSignal)}, but leaves {@code sink} open for more. */
  default Promise<@Nullable Void> pipeWithoutEnd(WriteStream<? super T> sink, AbortSignal signal) {
    return Pump.start(this, sink, false, signal);
  }

  /** As {@link #pipe(WriteStream)}, in blocking style. */
  default void pipeSync(WriteStream<? super T> sink) {
    try {
      for (T item; (item = readSync()) != null; ) {
        sink.writeSync(item);
      }
      sink.end().await();
    } catch (RuntimeException | Error e) {
      destroy(e);
      sink.destroy(e);
      throw e;
    }
  }

  /**
   * Returns the output of {@code transform}, which is fed from this stream once that output is
   * first read. An error in either, or destroying the result, destroys both.
   */
  default <R> ReadStream<R> through(Transform<? super T, R> transform) {
    return new Through<>(this, transform);
  }

  /** Gives each item to {@code action}. If that throws, the stream is destroyed. */
  default Promise<@Nullable Void> forEach(Handler<? super T> action) {
    return pipe(new HandlerSink<T>(action));
  }

  /** Collects the items. Past the limit, destroys the stream with {@code ERR_BUFFER_TOO_LARGE}. */
  default Promise<List<T>> toList(int maxItems) {
    List<T> items = new ArrayList<>();
    return forEach(
            item -> {
              if (items.size() >= maxItems) {
                throw new AsyncException(
                    "ERR_BUFFER_TOO_LARGE",
                    "the stream has more than the limit of " + maxItems + " items");
              }
              items.add(item);
            })
        .then(unused -> Collections.unmodifiableList(items));
  }
}
