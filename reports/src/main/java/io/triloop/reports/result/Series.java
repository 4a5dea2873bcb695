package io.triloop.reports.result;

import java.util.List;

/**
 * A quantity over time. Series of one scenario that use one name share a chart.
 *
 * @param name as the reader sees it, such as {@code Warm-up throughput}
 * @param seconds when each value was taken, from the start of what the series shows
 */
public record Series(String name, String unit, List<Double> seconds, List<Double> values) {
  public Series {
    if (seconds.size() != values.size()) {
      throw new IllegalArgumentException("series " + name + " needs one time for each value");
    }
    seconds = List.copyOf(seconds);
    values = List.copyOf(values);
  }
}
