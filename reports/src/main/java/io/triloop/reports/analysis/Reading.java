package io.triloop.reports.analysis;

import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trial's value of one measure.
 *
 * @param lowerBound whether something other than the server was the limit
 */
record Reading(Measure measure, double value, boolean lowerBound, List<String> flags) {
  private static final double SUSTAINED_SHARE = 0.99;

  /** Every value that a trial gives, in the order of the report. */
  static List<Reading> of(Trial trial) {
    List<Reading> readings = new ArrayList<>();
    for (Metric metric : trial.metrics()) {
      boolean headline = metric.headline() && metric.better() != Better.NEITHER;
      Measure measure = new Measure(metric.name(), metric.unit(), metric.better(), headline);
      readings.add(new Reading(measure, metric.value(), false, List.of()));
    }
    Trial.Capacity capacity = trial.capacity();
    if (capacity != null) {
      String limit = capacity.limitedBy();
      String flag = limit == null && capacity.rate() == 0 ? Flags.TARGET_MISSED : limit;
      readings.add(
          new Reading(
              Measure.CAPACITY,
              capacity.rate(),
              limit != null,
              flag == null ? List.of() : List.of(flag)));
    }
    Steps.last(trial, Step.Kind.COMMON).ifPresent(step -> atCommonRate(step, readings));
    Steps.last(trial, Step.Kind.PEAK).ifPresent(step -> readings.add(peak(step)));
    Trial.Memory memory = trial.memory();
    if (memory != null) {
      add(readings, Measure.LIVE_HEAP, memory.liveHeapBytes(), 1, List.of());
      add(readings, Measure.DIRECT, memory.directBytes(), 1, List.of());
      add(readings, Measure.RSS, memory.rssBytes(), 1, List.of());
    }
    readings.removeIf(reading -> !Double.isFinite(reading.value));
    return readings;
  }

  private static Reading peak(Step step) {
    return new Reading(Measure.PEAK, step.achievedRate(), Steps.limited(step), step.flags());
  }

  private static void atCommonRate(Step step, List<Reading> readings) {
    List<String> flags = new ArrayList<>(step.flags());
    if (step.completed() < SUSTAINED_SHARE * step.scheduled()) {
      flags.add(Flags.NOT_SUSTAINED);
    }
    add(readings, Measure.CPU, step.serverCpuSeconds(), 1e6 / step.completed(), flags);
    Steps.latency(step)
        .ifPresent(
            latency -> {
              add(readings, Measure.P50, Steps.millis(latency, 50), 1, flags);
              add(readings, Measure.P99, Steps.millis(latency, 99), 1, flags);
              add(readings, Measure.P999, Steps.millis(latency, 99.9), 1, flags);
            });
    add(readings, Measure.ALLOCATION, step.allocatedBytes(), 1.0 / step.completed(), flags);
  }

  private static void add(
      List<Reading> readings,
      Measure measure,
      @Nullable Number value,
      double factor,
      List<String> flags) {
    if (value != null) {
      readings.add(new Reading(measure, value.doubleValue() * factor, false, flags));
    }
  }
}
