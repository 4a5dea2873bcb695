package io.triloop;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The writing end of an {@link AbortSignal}. Safe from any thread. */
public final class AbortController {
  private final Signal signal = new Signal();

  public AbortSignal signal() {
    return signal;
  }

  /** Aborts with {@code ABORT_ERR}. */
  public void abort() {
    if (!signal.aborted()) {
      abort(new AsyncException("ABORT_ERR", "the operation was aborted"));
    }
  }

  /** Aborts with {@code reason}, unless this has aborted already. */
  public void abort(Throwable reason) {
    signal.fire(Objects.requireNonNull(reason));
  }

  static final class Signal extends AbortSignal {
    private volatile @Nullable Throwable reason;
    private @Nullable Set<Listener> listeners;

    @Override
    public @Nullable Throwable reason() {
      return reason;
    }

    @Override
    Registration listen(Consumer<Throwable> callback) {
      Throwable already;
      synchronized (this) {
        already = reason;
        if (already == null) {
          if (listeners == null) {
            listeners = LinkedHashSet.newLinkedHashSet(2);
          }
          Listener listener = new Listener(callback);
          listeners.add(listener);
          return listener;
        }
      }
      callback.accept(already);
      return Registration.NONE;
    }

    private void fire(Throwable why) {
      Set<Listener> waiting;
      synchronized (this) {
        if (reason != null) {
          return;
        }
        reason = why;
        waiting = listeners;
        listeners = null;
      }
      if (waiting != null) {
        waiting.forEach(listener -> listener.call(why));
      }
    }

    private final class Listener implements Registration {
      private final Consumer<Throwable> callback;

      Listener(Consumer<Throwable> callback) {
        this.callback = callback;
      }

      void call(Throwable why) {
        try {
          callback.accept(why);
        } catch (RuntimeException e) {
          // The operations behind this listener must still be aborted.
          Thread thread = Thread.currentThread();
          thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
        }
      }

      @Override
      public void cancel() {
        synchronized (Signal.this) {
          if (listeners != null) {
            listeners.remove(this);
          }
        }
      }
    }
  }
}
