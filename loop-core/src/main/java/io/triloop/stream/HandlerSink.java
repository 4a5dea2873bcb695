package io.triloop.stream;

import io.triloop.Handler;
import io.triloop.Promise;
import org.jspecify.annotations.Nullable;

/** The end of a pipe that takes each item at once. Only that pipe sees it, so it needs no state. */
record HandlerSink<T>(Handler<? super T> action) implements WriteStream<T> {
  @Override
  public Promise<@Nullable Void> write(T item) {
    try {
      action.handle(item);
      return Promise.done();
    } catch (Exception e) {
      return Promise.<@Nullable Void>reject(e);
    }
  }

  @Override
  public Promise<@Nullable Void> end() {
    return Promise.done();
  }

  @Override
  public void destroy(@Nullable Throwable reason) {}
}
