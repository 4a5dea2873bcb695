package io.triloop;

/**
 * A time-out or an interval. Its methods are safe from any thread: in the timer's own context they
 * act at once, and elsewhere as soon as that context is free.
 */
public interface Timeout extends Registration, Referenced {
  /** Starts the delay again from now, even if the timer has fired. A cancelled timer stays so. */
  Timeout refresh();

  @Override
  Timeout ref();

  @Override
  Timeout unref();
}
