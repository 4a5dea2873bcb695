package io.triloop.loop;

import io.triloop.spi.Errors;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A thread that logs where a loop is, once for each callback that holds it up. */
final class Watchdog {
  private static final int LOOKS_PER_LIMIT = 4;

  private final List<EventLoop> loops;
  private final long limit;
  private final Map<EventLoop, Meter.Running> reported = new HashMap<>();
  private final Thread thread;
  private volatile boolean stopped;

  Watchdog(List<EventLoop> loops, Duration limit) {
    this.loops = loops;
    this.limit = limit.toNanos();
    loops.forEach(loop -> loop.meter.use(true));
    thread = Thread.ofPlatform().daemon().name("triloop-watchdog").start(this::watch);
  }

  private void watch() {
    while (!stopped) {
      loops.forEach(this::look);
      LockSupport.parkNanos(limit / LOOKS_PER_LIMIT);
    }
  }

  private void look(EventLoop loop) {
    Meter.Running callback = loop.meter.running();
    if (callback == null || callback == reported.get(loop)) {
      return;
    }
    long nanos = System.nanoTime() - callback.since();
    if (nanos < limit) {
      return;
    }
    StackTraceElement[] stack = loop.thread.getStackTrace();
    // Otherwise the stack may be that of a later callback, which is not to blame.
    if (loop.meter.running() == callback) {
      reported.put(loop, callback);
      Throwable place = new Throwable("the loop is here");
      place.setStackTrace(stack);
      Errors.LOG.log(
          System.Logger.Level.WARNING,
          "A callback has blocked " + loop.thread.getName() + " for " + nanos / 1_000_000 + " ms",
          place);
    }
  }

  /** Call it once. */
  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    loops.forEach(loop -> loop.meter.use(false));
  }

  void join() throws InterruptedException {
    thread.join();
  }
}
