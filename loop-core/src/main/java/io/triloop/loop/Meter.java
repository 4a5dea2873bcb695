package io.triloop.loop;

import io.triloop.spi.Stage;
import org.jspecify.annotations.Nullable;

/**
 * How a loop spends its time, for other threads to read. It reads no clock and writes nothing
 * unless a diagnostic is using it.
 */
final class Meter {
  /** A callback, with the ticks and microtasks that follow it. */
  record Running(long since) {}

  private record Sleep(long earlierNanos, long since, boolean ongoing) {}

  private final EventLoop loop;
  private volatile @Nullable Running running;
  private volatile Sleep sleep = new Sleep(0, 0, false);

  // The loop's own.
  private int users;
  private boolean mayRecord = FlightEvents.mayRecord();
  private FlightEvents.@Nullable Callback event;

  Meter(EventLoop loop) {
    this.loop = loop;
  }

  /** Adds or removes a user. Safe from any thread. */
  void use(boolean wanted) {
    loop.dispatch(
        () -> {
          users += wanted ? 1 : -1;
          if (users == 0) {
            running = null;
          } else if (running == null) {
            running = new Running(System.nanoTime());
          }
        });
  }

  /** Also ends the last callback, whose ticks and microtasks have drained by now. */
  void beginCallback(Stage phase) {
    if (users > 0) {
      running = new Running(System.nanoTime());
    }
    if (mayRecord) {
      commitEvent();
      event = FlightEvents.Callback.begin(phase);
    }
  }

  void endCallback() {
    if (users > 0) {
      running = null;
    }
    commitEvent();
    mayRecord = FlightEvents.mayRecord();
  }

  private void commitEvent() {
    if (event != null) {
      event.commit();
      event = null;
    }
  }

  void beginSleep() {
    if (users > 0) {
      sleep = new Sleep(sleep.earlierNanos, System.nanoTime(), true);
    }
  }

  void endSleep() {
    mayRecord = FlightEvents.mayRecord();
    if (users > 0 && sleep.ongoing) {
      sleep = new Sleep(sleptNanos(), 0, false);
    }
  }

  @Nullable Running running() {
    return running;
  }

  long sleptNanos() {
    Sleep last = sleep;
    return last.earlierNanos + (last.ongoing ? System.nanoTime() - last.since : 0);
  }
}
