package io.triloop;

import io.triloop.spi.SerialContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks operations to stop. An operation that is given a signal rejects with its {@link #reason}
 * when it aborts. A signal is safe from any thread, and aborts at most once.
 */
public abstract sealed class AbortSignal permits AbortController.Signal, AnySignal {
  /** The signal of an operation that nobody will abort. */
  @SuppressWarnings("ClassInitializationDeadlock") // Only this class ever makes an AnySignal.
  public static final AbortSignal NEVER = new AnySignal(List.of());

  AbortSignal() {}

  /** As {@link Timers#abortAfter}, on the current runtime. */
  public static AbortSignal timeout(Duration delay) {
    return SerialContext.require("AbortSignal.timeout()").runtime().timers().abortAfter(delay);
  }

  /** Returns a signal that aborts when any of these does. It adds nothing to them while unused. */
  public static AbortSignal any(AbortSignal... signals) {
    return new AnySignal(List.of(signals));
  }

  /** Returns why this aborted, or null if it has not. */
  public abstract @Nullable Throwable reason();

  public final boolean aborted() {
    return reason() != null;
  }

  /**
   * Calls {@code listener} with the reason once this aborts, or now if it has. The listener runs in
   * the context that added it: inside {@code abort} if that is called there. Added outside any
   * runtime, it runs on the thread that aborts.
   */
  public final Registration onAbort(Consumer<Throwable> listener) {
    if (this == NEVER) {
      return Registration.NONE;
    }
    SerialContext context = SerialContext.current();
    if (context == null) {
      return listen(listener);
    }
    // An abort from another thread may already be on its way when the listener is cancelled.
    AtomicBoolean cancelled = new AtomicBoolean();
    Registration listening =
        listen(
            reason ->
                context.dispatch(
                    () -> {
                      if (!cancelled.getAcquire()) {
                        listener.accept(reason);
                      }
                    }));
    return () -> {
      cancelled.setRelease(true);
      listening.cancel();
    };
  }

  /** Calls {@code listener} on the thread that aborts. */
  abstract Registration listen(Consumer<Throwable> listener);
}
