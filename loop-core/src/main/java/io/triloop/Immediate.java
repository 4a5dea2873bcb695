package io.triloop;

/** A callback queued by {@link Timers#setImmediate}. It is as safe as a {@link Timeout}. */
public interface Immediate extends Registration, Referenced {
  @Override
  Immediate ref();

  @Override
  Immediate unref();
}
