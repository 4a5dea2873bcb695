package io.triloop.loop;

import io.triloop.Timeout;
import io.triloop.spi.Stage;
import org.jspecify.annotations.Nullable;

/** A time-out or interval, which is also its own link in a {@link TimerList}. */
final class LoopTimeout implements Timeout {
  private final EventLoop loop;
  private final boolean repeat;
  final long duration;
  long deadline;
  @Nullable TimerList list;
  @Nullable LoopTimeout previous;
  @Nullable LoopTimeout next;

  /** Null once cancelled. */
  private @Nullable Runnable callback;

  private boolean referenced = true;

  /** From when it is set until its last callback has returned. */
  private boolean active;

  LoopTimeout(EventLoop loop, Runnable callback, long duration, boolean repeat) {
    this.loop = loop;
    this.callback = callback;
    this.duration = duration;
    this.repeat = repeat;
  }

  /** Runs the callback of a timer that has just left its list. The caller drains. */
  void fire() {
    long started = repeat ? loop.now() : 0;
    if (callback != null) {
      loop.meter.beginCallback(Stage.TIMERS);
      loop.invoke(Stage.TIMERS, this, callback);
    }
    if (repeat && callback != null) {
      loop.timers.insert(this, started);
    } else if (list == null) {
      setActive(false);
    }
  }

  @Override
  public Timeout refresh() {
    if (!loop.isCurrent()) {
      loop.execute(this::refresh);
    } else if (callback != null) {
      loop.timers.insert(this, loop.now());
      setActive(true);
    }
    return this;
  }

  @Override
  public void cancel() {
    if (!loop.isCurrent()) {
      loop.execute(this::cancel);
      return;
    }
    callback = null;
    loop.timers.remove(this);
    setActive(false);
  }

  private void setActive(boolean now) {
    if (now != active && referenced) {
      loop.addReferences(now ? 1 : -1);
    }
    active = now;
  }

  @Override
  public Timeout ref() {
    return setReferenced(true);
  }

  @Override
  public Timeout unref() {
    return setReferenced(false);
  }

  private Timeout setReferenced(boolean wanted) {
    if (!loop.isCurrent()) {
      loop.execute(() -> setReferenced(wanted));
    } else if (wanted != referenced) {
      referenced = wanted;
      if (active) {
        loop.addReferences(wanted ? 1 : -1);
      }
    }
    return this;
  }

  boolean isReferenced() {
    return referenced;
  }

  @Override
  public String toString() {
    return (repeat ? "interval " : "timeout ") + duration / 1_000_000 + " ms";
  }
}
