package io.triloop;

import io.triloop.spi.SerialContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The writing end of a promise. The first outcome wins. It is safe from any thread: in the context
 * that made it, the promise settles at once, and otherwise as soon as that context is free.
 *
 * <p>A deferred does not keep the runtime alive, and closing the runtime does not settle it.
 */
public final class Deferred<T extends @Nullable Object> {
  private final SerialContext owner;
  private final Promise<T> promise;

  /** Makes a pending promise that belongs to {@code context}. */
  public Deferred(Context context) {
    owner = (SerialContext) context;
    promise = new Promise<>(owner, !owner.isCurrent());
  }

  public Promise<T> promise() {
    return promise;
  }

  /** Fulfils the promise, unless it has settled. */
  public void resolve(T value) {
    settle(value, null);
  }

  /** Rejects the promise, unless it has settled. */
  public void reject(Throwable error) {
    settle(null, Objects.requireNonNull(error));
  }

  /** Rejects the promise if there is an error, and otherwise fulfils it. */
  public void settle(@Nullable T value, @Nullable Throwable error) {
    if (owner.isCurrent()) {
      promise.settle(value, error);
    } else {
      owner.execute(() -> promise.settle(value, error));
    }
  }
}
