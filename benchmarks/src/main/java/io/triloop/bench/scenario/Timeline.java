package io.triloop.bench.scenario;

import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.LoadResult.Interval;
import io.triloop.reports.result.Series;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Turns the intervals of a load, up to the end of its schedule, into a series of the report. */
final class Timeline {
  private Timeline() {}

  static Series throughput(String name, LoadResult load) {
    return of(name, "requests/s", load, step -> step.completed() * 1e9 / step.length().toNanos());
  }

  static Series of(String name, String unit, LoadResult load, ToDoubleFunction<Interval> value) {
    List<Interval> steps =
        load.series().stream()
            .filter(step -> step.start().compareTo(load.schedule().duration()) < 0)
            .toList();
    return new Series(
        name,
        unit,
        steps.stream().map(step -> step.start().plus(step.length()).toMillis() / 1e3).toList(),
        steps.stream().map(value::applyAsDouble).toList());
  }
}
