package io.triloop.spi;

import io.triloop.Registration;
import io.triloop.Timeout;

/** Node's timer, on top of a runtime's plain one-shot {@link AbstractRuntime#schedule}. */
final class ContextTimer extends Handle implements Timeout {
  private final Runnable callback;
  private final long delayNanos;
  private final boolean repeat;
  private Registration scheduled = Registration.NONE;
  private boolean cancelled;

  /** Tells a firing that was already on its way from the one that replaced it. */
  private int generation;

  ContextTimer(SerialContext context, Runnable callback, long delayNanos, boolean repeat) {
    super(context);
    this.callback = callback;
    this.delayNanos = delayNanos;
    this.repeat = repeat;
  }

  @Override
  public Timeout refresh() {
    if (!context.isCurrent()) {
      context.execute(this::refresh);
    } else if (!cancelled && open()) {
      arm(delayNanos);
    }
    return this;
  }

  private void arm(long nanos) {
    scheduled.cancel();
    int armed = ++generation;
    scheduled = context.runtime().schedule(context, nanos, () -> fire(armed));
  }

  private void fire(int armed) {
    if (armed != generation || !isOpen() || context.runtime().isClosed()) {
      return;
    }
    if (context.runtime().liveness().deferIfIdle(() -> context.post(() -> fire(armed)))) {
      return;
    }
    scheduled = Registration.NONE;
    long started = repeat ? context.now() : 0;
    context.invoke(callback);
    if (armed == generation && isOpen()) {
      if (repeat) {
        arm(Math.max(0, started + delayNanos - context.now()));
      } else {
        finish();
      }
    }
    context.drain();
  }

  @Override
  public void cancel() {
    if (!context.isCurrent()) {
      context.execute(this::cancel);
      return;
    }
    cancelled = true;
    finish();
    scheduled.cancel();
    scheduled = Registration.NONE;
  }

  @Override
  public Timeout ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public Timeout unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected void abort(Throwable reason) {
    cancel();
  }

  @Override
  protected String describe() {
    return (repeat ? "interval " : "timeout ") + delayNanos / 1_000_000 + " ms";
  }
}
