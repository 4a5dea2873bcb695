package io.triloop.bench.load;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What one worker counts during one run. Times are nanoseconds from the start of the run. */
final class Tally {
  private static final long HIGHEST = Duration.ofHours(3).toNanos();

  /** The requests that met their fate in one interval of the time series. */
  private static final class Slot {
    final Histogram latency = new Histogram(HIGHEST, 2);
    long failed;
  }

  private final Traffic traffic;
  private final Schedule schedule;
  private final long durationNanos;
  private final long intervalNanos;
  private final Histogram[] latencyByClass;
  private final Histogram sendLag = new Histogram(HIGHEST, 2);
  private final List<Slot> slots = new ArrayList<>();
  private final Map<Failure, Long> failures = new EnumMap<>(Failure.class);
  private @Nullable String firstFailure;
  private long completedByHalfTime;
  private long completedByEnd;
  private long idleNanos;
  private long cpuNanos;
  private long lastFateAt;

  Tally(Traffic traffic, Schedule schedule, Duration interval) {
    this.traffic = traffic;
    this.schedule = schedule;
    durationNanos = schedule.duration().toNanos();
    intervalNanos = interval.toNanos();
    latencyByClass = new Histogram[traffic.requests().size()];
    for (int i = 0; i < latencyByClass.length; i++) {
      latencyByClass[i] = new Histogram(HIGHEST, 3);
    }
    slot(Math.toIntExact((durationNanos - 1) / intervalNanos));
  }

  void sent(long lagNanos) {
    sendLag.recordValue(recordable(lagNanos));
  }

  void idle(long from, long to) {
    idleNanos += Math.max(0, Math.min(to, durationNanos) - Math.max(from, 0));
  }

  void completed(int requestClass, long at, long latencyNanos) {
    keep(requestClass, at, latencyNanos);
    if (at < durationNanos) {
      completedByEnd++;
      if (at < durationNanos / 2) {
        completedByHalfTime++;
      }
    }
  }

  void failed(int requestClass, long at, long latencyNanos, Failure failure, String detail) {
    keep(requestClass, at, latencyNanos).failed++;
    failures.merge(failure, 1L, Long::sum);
    if (firstFailure == null) {
      firstFailure = traffic.requests().get(requestClass).name() + ": " + detail;
    }
  }

  void finish(long cpuNanos) {
    this.cpuNanos = cpuNanos;
    idle(lastFateAt, durationNanos);
  }

  private Slot keep(int requestClass, long at, long latencyNanos) {
    long nanos = recordable(latencyNanos);
    latencyByClass[requestClass].recordValue(nanos);
    lastFateAt = at;
    Slot slot = slot((int) (at / intervalNanos));
    slot.latency.recordValue(nanos);
    return slot;
  }

  private Slot slot(int index) {
    while (slots.size() <= index) {
      slots.add(new Slot());
    }
    return slots.get(index);
  }

  private static long recordable(long nanos) {
    return Math.clamp(nanos, 0, HIGHEST);
  }

  /** Adds the workers' tallies up, using the first as the sum. */
  static LoadResult sum(List<Tally> tallies) {
    Tally sum = tallies.getFirst();
    tallies.subList(1, tallies.size()).forEach(sum::add);
    return sum.result();
  }

  private void add(Tally other) {
    for (int i = 0; i < latencyByClass.length; i++) {
      latencyByClass[i].add(other.latencyByClass[i]);
    }
    for (int i = 0; i < other.slots.size(); i++) {
      slot(i).latency.add(other.slots.get(i).latency);
      slot(i).failed += other.slots.get(i).failed;
    }
    sendLag.add(other.sendLag);
    other.failures.forEach((failure, count) -> failures.merge(failure, count, Long::sum));
    firstFailure = firstFailure == null ? other.firstFailure : firstFailure;
    completedByHalfTime += other.completedByHalfTime;
    completedByEnd += other.completedByEnd;
    idleNanos = Math.min(idleNanos, other.idleNanos);
    cpuNanos += other.cpuNanos;
  }

  private LoadResult result() {
    Histogram latency = new Histogram(HIGHEST, 3);
    Map<String, Histogram> byClass = new LinkedHashMap<>();
    for (int i = 0; i < latencyByClass.length; i++) {
      latency.add(latencyByClass[i]);
      byClass.put(traffic.requests().get(i).name(), latencyByClass[i]);
    }
    List<LoadResult.Interval> series = new ArrayList<>();
    for (Slot slot : slots) {
      long from = series.size() * intervalNanos;
      long to = from + intervalNanos;
      long count = slot.latency.getTotalCount();
      series.add(
          new LoadResult.Interval(
              Duration.ofNanos(from),
              Duration.ofNanos(intervalNanos),
              schedule.isOpen() ? schedule.dueBefore(to) - schedule.dueBefore(from) : count,
              count - slot.failed,
              slot.failed,
              LoadResult.millis(slot.latency, 50),
              LoadResult.millis(slot.latency, 99),
              LoadResult.millis(slot.latency, 100)));
    }
    return new LoadResult(
        schedule,
        latency,
        byClass,
        failures,
        firstFailure,
        completedByEnd * 1e9 / durationNanos,
        keptUp(),
        new LoadResult.Effort(
            Duration.ofNanos(cpuNanos),
            Math.max(0, 1 - (double) idleNanos / durationNanos),
            sendLag),
        series);
  }

  /** Whether the backlog grew in the second half by no more than 3% and what chance explains. */
  private boolean keptUp() {
    if (!schedule.isOpen()) {
      return true;
    }
    long dueByHalfTime = schedule.dueBefore(durationNanos / 2);
    long waitingAtHalfTime = Math.max(0, dueByHalfTime - completedByHalfTime);
    long waitingAtEnd = schedule.requests() - completedByEnd;
    double chance = 3 * Math.sqrt(waitingAtHalfTime + 1.0) + traffic.pipeline();
    return waitingAtEnd - waitingAtHalfTime
        <= 0.03 * (schedule.requests() - dueByHalfTime) + chance;
  }
}
