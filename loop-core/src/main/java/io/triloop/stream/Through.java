package io.triloop.stream;

import io.triloop.Promise;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A source and a transform as one stream. */
final class Through<T, R> implements ReadStream<R> {
  private final ReadStream<T> source;
  private final Transform<? super T, R> transform;
  private final AtomicBoolean started = new AtomicBoolean();

  Through(ReadStream<T> source, Transform<? super T, R> transform) {
    this.source = source;
    this.transform = transform;
  }

  @Override
  public Promise<@Nullable R> read() {
    if (!started.get() && !started.getAndSet(true)) {
      // A failure destroys the transform, and so reaches the reader.
      source.pipe(transform).whenSettled((unused, error) -> {});
    }
    return transform.read();
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    transform.destroy(reason);
    source.destroy(reason);
  }
}
