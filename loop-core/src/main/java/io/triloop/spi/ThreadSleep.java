package io.triloop.spi;

import io.triloop.AbortSignal;
import io.triloop.Registration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A sleep on the caller's own thread, which an abort or the runtime's close cuts short. */
public final class ThreadSleep extends Handle {
  private final Thread thread = Thread.currentThread();
  private volatile @Nullable Throwable failure;

  private ThreadSleep(SerialContext context) {
    super(context);
  }

  /** Sleeps for {@code nanos}, or throws why it could not. */
  public static void sleep(long nanos, AbortSignal signal) {
    Throwable failure =
        SerialContext.current() instanceof LockContext context
            ? new ThreadSleep(context).sleepReleased(nanos, signal)
            : sleepInPlace(nanos, signal);
    if (failure != null) {
      throw Errors.unchecked(failure);
    }
  }

  private @Nullable Throwable sleepReleased(long nanos, AbortSignal signal) {
    Registration listener = signal.onAbort(this::abort);
    try {
      open();
      SerialContext.parkUntil(() -> failure != null, nanos);
      return failure;
    } finally {
      listener.cancel();
      finish();
    }
  }

  private static @Nullable Throwable sleepInPlace(long nanos, AbortSignal signal) {
    Thread thread = Thread.currentThread();
    Registration listener = signal.onAbort(reason -> LockSupport.unpark(thread));
    try {
      SerialContext.parkUntil(signal::aborted, nanos);
      return signal.reason();
    } finally {
      listener.cancel();
    }
  }

  @Override
  protected void abort(Throwable reason) {
    failure = reason;
    finish();
    LockSupport.unpark(thread);
  }

  @Override
  protected String describe() {
    return "sleep";
  }
}
