package io.triloop.spi;

import org.jspecify.annotations.Nullable;

/**
 * An open resource or a pending operation. While open, it keeps the runtime alive unless told not
 * to, and the runtime aborts it on closing. Every method runs in its context.
 */
public abstract class Handle {
  protected final SerialContext context;
  @Nullable Handle older;
  private @Nullable Handle newer;
  private boolean open;
  private boolean referenced = true;

  protected Handle(SerialContext context) {
    this.context = context;
  }

  /** Releases what this holds, rejects what waits on it, and calls {@link #finish}. */
  protected abstract void abort(Throwable reason);

  /** Names this for a person, such as {@code "TCP server 127.0.0.1:8080"}. */
  protected abstract String describe();

  /** Starts to count. If the runtime has closed, aborts this instead and returns false. */
  protected final boolean open() {
    if (open) {
      return true;
    }
    open = true;
    older = context.newestHandle;
    context.newestHandle = this;
    if (older != null) {
      older.newer = this;
    } else {
      context.handlesChanged(true);
    }
    if (referenced) {
      context.addReferences(1);
    }
    // Read after registering, so that either this sees the close or the close sees this.
    if (context.runtime().isClosed()) {
      abort(Errors.runtimeClosed());
      return false;
    }
    return true;
  }

  /** Stops counting. Returns false if this was not open. */
  protected final boolean finish() {
    if (!open) {
      return false;
    }
    open = false;
    if (older != null) {
      older.newer = newer;
    }
    if (newer != null) {
      newer.older = older;
    } else {
      context.newestHandle = older;
      if (older == null) {
        context.handlesChanged(false);
      }
    }
    older = null;
    newer = null;
    if (referenced) {
      context.addReferences(-1);
    }
    return true;
  }

  public final boolean isOpen() {
    return open;
  }

  final boolean isReferenced() {
    return referenced;
  }

  /** Serves {@code ref} and {@code unref}. Unlike the rest, it is safe from any thread. */
  protected final void setReferenced(boolean wanted) {
    if (!context.isCurrent()) {
      context.execute(() -> setReferenced(wanted));
    } else if (wanted != referenced) {
      referenced = wanted;
      if (open) {
        context.addReferences(wanted ? 1 : -1);
      }
    }
  }
}
