package io.triloop.spi;

import io.triloop.AbortSignal;
import io.triloop.Deferred;
import io.triloop.Handler;
import io.triloop.Promise;
import io.triloop.Registration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request that settles once: with its result, its signal's abort or the runtime's close,
 * whichever reaches its context first.
 */
public final class Operation<T extends @Nullable Object> extends Handle {
  private final String name;
  private final Deferred<T> result;
  private Registration signalListener = Registration.NONE;
  private Registration work = Registration.NONE;
  private @Nullable Consumer<? super T> discard;

  private Operation(SerialContext context, String name) {
    super(context);
    this.name = name;
    result = new Deferred<>(context);
  }

  /**
   * Runs {@code starter} in the caller's context, unless {@code signal} has aborted already. What
   * it throws rejects the operation.
   */
  public static <T extends @Nullable Object> Promise<T> start(
      AbstractRuntime runtime, String name, AbortSignal signal, Handler<Operation<T>> starter) {
    SerialContext current = runtime.currentContext();
    Operation<T> operation = new Operation<>(current != null ? current : runtime.root(), name);
    if (current != null) {
      operation.begin(signal, starter);
    } else {
      operation.context.execute(() -> operation.begin(signal, starter));
    }
    return operation.result.promise();
  }

  private void begin(AbortSignal signal, Handler<Operation<T>> starter) {
    if (open() && signal != AbortSignal.NEVER) {
      signalListener = signal.onAbort(this::abort);
    }
    if (isOpen()) {
      try {
        starter.handle(this);
      } catch (Throwable e) {
        abort(e);
      }
    }
  }

  /** Returns the context that started this. */
  public SerialContext context() {
    return context;
  }

  /** Says how to stop the work, in place of any earlier way. Call it in the context. */
  public void onAbort(Registration stop) {
    if (isOpen()) {
      work = stop;
    } else {
      stop.cancel();
    }
  }

  /** Says how to release a result that arrives after an abort. Call it in the context. */
  public void onLateResult(Consumer<? super T> release) {
    discard = release;
  }

  /** Runs {@code job} on this thread, which may be any, and settles with its outcome. */
  public void complete(Callable<T> job) {
    T value;
    try {
      value = job.call();
    } catch (Throwable e) {
      reject(e);
      return;
    }
    resolve(value);
  }

  /** Safe from any thread. */
  public void resolve(T value) {
    settle(value, null);
  }

  /** Safe from any thread. */
  public void reject(Throwable error) {
    settle(null, error);
  }

  /** Rejects if there is an error, and otherwise fulfils. Safe from any thread. */
  @SuppressWarnings("NullAway") // Without an error, the value is null only where T allows it.
  public void settle(@Nullable T value, @Nullable Throwable error) {
    if (!context.isCurrent()) {
      context.execute(() -> settle(value, error));
    } else if (finish()) {
      signalListener.cancel();
      result.settle(value, error);
    } else if (error == null && discard != null) {
      discard.accept(value);
    }
  }

  @Override
  protected void abort(Throwable reason) {
    if (isOpen()) {
      settle(null, reason);
      work.cancel();
    }
  }

  @Override
  protected String describe() {
    return name;
  }
}
