package io.triloop.spi.stream;

import io.triloop.AsyncException;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.stream.ReadStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Keeps the promises of {@link ReadStream}, for a subclass that only knows how to fetch. */
public abstract class Source<T> extends StreamEnd implements ReadStream<T> {
  private @Nullable Deferred<@Nullable T> pending;

  protected Source(SerialContext context, String name) {
    super(context, name);
  }

  /** Gets the next item, or null at the end. Called in the context, one call at a time. */
  protected abstract Promise<@Nullable T> fetch() throws Exception;

  @Override
  public final Promise<@Nullable T> read() {
    if (!context.isCurrent()) {
      return context.<@Nullable T>call(this::read);
    }
    return readBy(null);
  }

  /** Serves {@code readSync} with no hand-off, where the context is one that may block. */
  protected final @Nullable T readDirect(Callable<Promise<@Nullable T>> blockingFetch) {
    if (context.isCurrent() && context instanceof LockContext) {
      return readBy(blockingFetch).await();
    }
    return read().await();
  }

  private Promise<@Nullable T> readBy(@Nullable Callable<Promise<@Nullable T>> blockingFetch) {
    if (isReleased()) {
      Throwable failure = failure();
      return failure == null
          ? Promise.<@Nullable T>resolve(null)
          : Promise.<@Nullable T>reject(failure);
    }
    if (pending != null) {
      return Promise.<@Nullable T>reject(
          new AsyncException("ERR_READ_PENDING", "a read of " + describe() + " is outstanding"));
    }
    Deferred<@Nullable T> read = new Deferred<>(context);
    pending = read;
    Promise<@Nullable T> next =
        Promise.<@Nullable T>attempt(blockingFetch != null ? blockingFetch : this::fetch);
    T ready = next.getNow(null);
    if (ready != null) {
      deliver(ready, null);
    } else {
      next.whenSettled(this::deliver);
      if (!isReleased()) {
        beginWait();
      }
    }
    return read.promise();
  }

  private void deliver(@Nullable T item, @Nullable Throwable error) {
    Deferred<@Nullable T> read = pending;
    if (read == null) {
      return;
    }
    if (item == null) {
      conclude(error);
    } else {
      endWait();
    }
    pending = null;
    read.settle(item, error);
  }

  @Override
  final void rejectPending(Throwable reason) {
    if (pending != null) {
      pending.reject(reason);
      pending = null;
    }
  }
}
