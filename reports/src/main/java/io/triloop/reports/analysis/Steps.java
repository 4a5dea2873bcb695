package io.triloop.reports.analysis;

import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Histograms;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.List;
import java.util.Optional;
import org.HdrHistogram.Histogram;

/** Questions about the load steps of trials. */
public final class Steps {
  private Steps() {}

  /** A trial's last step of a kind. */
  public static Optional<Step> last(Trial trial, Step.Kind kind) {
    return trial.steps().reversed().stream().filter(step -> step.kind() == kind).findFirst();
  }

  /** A step's histogram of nanoseconds, unless it recorded nothing. */
  public static Optional<Histogram> latency(Step step) {
    return Optional.ofNullable(step.latency())
        .map(Histograms::decode)
        .filter(histogram -> histogram.getTotalCount() > 0);
  }

  /** A percentile, from 0 to 100, in milliseconds. */
  public static double millis(Histogram nanos, double percentile) {
    return nanos.getValueAtPercentile(percentile) / 1e6;
  }

  /** Whether the generator or the backend, and not the server, was the limit. */
  public static boolean limited(Step step) {
    return limited(step.flags());
  }

  static boolean limited(List<String> flags) {
    return flags.contains(Flags.GENERATOR_LIMITED) || flags.contains(Flags.BACKEND_LIMITED);
  }
}
