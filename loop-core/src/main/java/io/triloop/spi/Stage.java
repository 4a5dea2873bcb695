package io.triloop.spi;

import java.util.Locale;

/** Where a piece of work runs: a step of {@code run}, a phase of the loop, a queue, or the pool. */
public enum Stage {
  MAIN,
  BEFORE_EXIT,
  EXIT,
  TIMERS,
  PENDING,
  IDLE,
  PREPARE,
  POLL,
  CHECK,
  CLOSE,
  TICKS,
  MICROTASKS,
  POOL;

  /** Returns the name as people write it, such as {@code "before exit"}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
