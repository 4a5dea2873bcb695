package io.triloop.loop;

import io.triloop.Timeout;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.HdrHistogram.Histogram;

/**
 * Measures how late a runtime's loops are, and how busy, until it is closed. It keeps nothing
 * alive, and is safe from any thread. A cluster's figures cover all of its loops.
 */
public final class LoopMonitor implements AutoCloseable {
  private final List<EventLoop> loops;
  private final long resolution;
  private final List<Timeout> samplers;
  private final AtomicBoolean closed = new AtomicBoolean();

  // Guarded by this.
  private final Histogram delays = new Histogram(3);
  private long started;
  private long sleptAtStart;
  private double finalUtilization = -1;

  LoopMonitor(List<EventLoop> loops, Duration resolution) {
    this.loops = loops;
    this.resolution = resolution.toNanos();
    reset();
    loops.forEach(loop -> loop.meter.use(true));
    samplers = loops.stream().map(this::startSampler).toList();
  }

  private Timeout startSampler(EventLoop loop) {
    Runnable sampler =
        new Runnable() {
          private long last = loop.now();

          @Override
          public void run() {
            long now = loop.now();
            recordDelay(Math.max(0, Math.min(now - last, now - loop.turningSince) - resolution));
            last = now;
          }
        };
    return loop.timer(sampler, resolution, true).unref();
  }

  private synchronized void recordDelay(long nanos) {
    // A stall also counts for the samples that it kept from being taken.
    delays.recordValueWithExpectedInterval(nanos, resolution);
  }

  /** Returns a copy of the samples so far: how many nanoseconds late a timer was. */
  public synchronized Histogram delay() {
    return delays.copy();
  }

  /** Returns the share of the time, from 0 to 1, in which the loops were not waiting for work. */
  public synchronized double utilization() {
    if (finalUtilization >= 0) {
      return finalUtilization;
    }
    double slept = (double) (slept() - sleptAtStart) / loops.size();
    return Math.clamp(1 - slept / Math.max(1, System.nanoTime() - started), 0, 1);
  }

  /** Forgets what was measured so far. */
  public synchronized void reset() {
    delays.reset();
    started = System.nanoTime();
    sleptAtStart = slept();
  }

  private long slept() {
    return loops.stream().mapToLong(loop -> loop.meter.sleptNanos()).sum();
  }

  /** Stops measuring. The figures stay readable. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      synchronized (this) {
        finalUtilization = utilization();
      }
      samplers.forEach(Timeout::cancel);
      loops.forEach(loop -> loop.meter.use(false));
    }
  }
}
