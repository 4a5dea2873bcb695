package io.triloop.spi;

import io.triloop.Immediate;

/** Node's immediate, on top of a context's task queue. */
final class ContextImmediate extends Handle implements Immediate, Runnable {
  private final Runnable callback;

  ContextImmediate(SerialContext context, Runnable callback) {
    super(context);
    this.callback = callback;
  }

  Immediate queue() {
    if (!context.isCurrent()) {
      context.execute(this::queue);
    } else if (open()) {
      context.postImmediate(this);
    }
    return this;
  }

  @Override
  public void run() {
    if (isOpen() && !context.runtime().isClosed()) {
      context.invoke(callback);
      finish();
      context.drain();
    }
  }

  @Override
  public void cancel() {
    context.dispatch(this::finish);
  }

  @Override
  public Immediate ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public Immediate unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected void abort(Throwable reason) {
    finish();
  }

  @Override
  protected String describe() {
    return "immediate";
  }
}
