package io.triloop.bench.load;

import io.triloop.bench.input.UsageException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When requests leave. In an open loop they are evenly spaced, whatever the server does, and
 * latency counts from the scheduled time. In a closed loop each response triggers the next request,
 * which finds peak throughput but hides queueing.
 */
public final class Schedule {
  private static final double MAX_RATE = 100_000_000;

  private final @Nullable Schedule earlier;
  private final double rate;
  private final int concurrency;
  private final long startNanos;
  private final long endNanos;
  private final long firstRequest;
  private final long requests;

  private Schedule(@Nullable Schedule earlier, double rate, int concurrency, Duration duration) {
    if (!duration.isPositive() || duration.compareTo(Duration.ofHours(24)) > 0) {
      throw new UsageException("the duration must be above 0 and at most 24h");
    }
    if (concurrency == 0 && !(rate > 0 && rate <= MAX_RATE)) {
      throw new UsageException("the rate must be above 0 and at most 100000000 requests a second");
    }
    this.earlier = earlier;
    this.rate = rate;
    this.concurrency = concurrency;
    startNanos = earlier == null ? 0 : earlier.endNanos;
    endNanos = startNanos + duration.toNanos();
    firstRequest = earlier == null ? 0 : earlier.requests;
    requests = firstRequest + Math.max(1, Math.round(rate * duration.toNanos() / 1e9));
  }

  /** An open loop at a number of requests a second. */
  public static Schedule open(double rate, Duration duration) {
    return new Schedule(null, rate, 0, duration);
  }

  /** A closed loop that keeps every connection busy. */
  public static Schedule closed(Duration duration) {
    return closed(Integer.MAX_VALUE, duration);
  }

  /** A closed loop that keeps at most so many connections busy at once. */
  public static Schedule closed(int concurrency, Duration duration) {
    return new Schedule(null, 0, Math.max(1, concurrency), duration);
  }

  /** This open loop, followed without a pause by another rate. Any backlog carries over. */
  public Schedule then(double rate, Duration duration) {
    if (!isOpen()) {
      throw new IllegalStateException("only an open loop has phases");
    }
    return new Schedule(this, rate, 0, duration);
  }

  public boolean isOpen() {
    return concurrency == 0;
  }

  public Duration duration() {
    return Duration.ofNanos(endNanos);
  }

  /** The mean rate offered, or 0 in a closed loop. */
  public double rate() {
    return earlier == null ? rate : requests * 1e9 / endNanos;
  }

  /** How many requests of an open loop are due before the given time from its start. */
  public long dueBefore(long nanos) {
    if (earlier != null && nanos < startNanos) {
      return earlier.dueBefore(nanos);
    }
    return Math.min(requests, firstRequest + (long) Math.ceil((nanos - startNanos) * rate / 1e9));
  }

  int concurrency() {
    return concurrency;
  }

  long requests() {
    return requests;
  }

  long dueNanos(long request) {
    if (earlier != null && request < firstRequest) {
      return earlier.dueNanos(request);
    }
    return startNanos + (long) ((request - firstRequest) * 1e9 / rate);
  }
}
