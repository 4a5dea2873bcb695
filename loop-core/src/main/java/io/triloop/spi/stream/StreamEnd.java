package io.triloop.spi.stream;

import io.triloop.spi.Errors;
import io.triloop.spi.Handle;
import io.triloop.spi.SerialContext;
import io.triloop.stream.Destroyable;
import org.jspecify.annotations.Nullable;

/**
 * The life of either end of a stream. Its state is confined to its context. The runtime knows of it
 * only while it waits or holds a resource, so one that is merely dropped is garbage.
 */
abstract class StreamEnd extends Handle implements Destroyable {
  private final String name;
  private boolean holdsResource;
  private boolean released;
  private @Nullable Throwable failure;

  StreamEnd(SerialContext context, String name) {
    super(context);
    this.name = name;
  }

  /** Frees what the stream holds. Called once, in the context: with null after a normal end. */
  protected void release(@Nullable Throwable reason) {}

  /** Tells whether a wait on this stream is, by itself, work that keeps the runtime alive. */
  protected boolean keepsAlive() {
    return false;
  }

  abstract void rejectPending(Throwable reason);

  /** From now on, closing the runtime destroys this stream even when it is idle. */
  protected final void holdResource() {
    if (!holdsResource && !released) {
      holdsResource = true;
      beginWait();
    }
  }

  final void beginWait() {
    setReferenced(keepsAlive());
    open();
  }

  final void endWait() {
    setReferenced(false);
    if (!holdsResource) {
      finish();
    }
  }

  /** Returns why the stream was destroyed, or null if it was not. */
  protected final @Nullable Throwable failure() {
    return failure;
  }

  final boolean isReleased() {
    return released;
  }

  /** Ends the stream: normally, if {@code reason} is null. */
  final void conclude(@Nullable Throwable reason) {
    if (released) {
      return;
    }
    released = true;
    failure = reason;
    finish();
    if (reason != null) {
      rejectPending(reason);
    }
    context.invoke(() -> release(reason));
  }

  @Override
  public final void destroy(@Nullable Throwable reason) {
    context.dispatch(
        () -> {
          if (!released) {
            conclude(reason != null ? reason : Errors.destroyed(name));
          }
        });
  }

  @Override
  protected final void abort(Throwable reason) {
    conclude(reason);
  }

  @Override
  protected final String describe() {
    return name;
  }
}
