package io.triloop.bench.workload;

import io.triloop.bench.compare.Plan;
import io.triloop.bench.load.Request;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a workload file says.
 *
 * @param text the file itself, from which a server reads the steps
 * @param rate requests a second
 */
record Workload(
    String text,
    String name,
    double rate,
    Duration p99,
    @Nullable Integer cores,
    @Nullable Long heapBytes,
    @Nullable Integer connections,
    List<Kind> mix) {
  private static final int HEADROOM = 10;
  private static final int FEWEST_CONNECTIONS = 64;
  private static final int AMPLE_CONNECTIONS = 8192;

  /**
   * One kind of request.
   *
   * @param steps what the server does for it; none where it goes to the user's own application
   */
  record Kind(Request request, Step.Group steps) {}

  /** Gives the plan the cores and heap that the file states. */
  void limit(Plan plan) {
    if (cores != null) {
      plan.cores(cores);
    }
    if (heapBytes != null) {
      plan.heap(heapBytes);
    }
  }

  /**
   * As the file states; or else enough for every request to take as long as the target, and for ten
   * times the rate, within bounds that an ordinary machine can hold.
   */
  int connectionsToHold() {
    if (connections != null) {
      return connections;
    }
    double ample = Math.max(rate * p99.toNanos() / 1e9, HEADROOM * inFlight());
    return (int)
        Math.ceil(
            Math.max(Math.clamp(ample, FEWEST_CONNECTIONS, AMPLE_CONNECTIONS), 1.25 * inFlight()));
  }

  /** The distinct sizes of the files that are read. */
  List<Long> fileSizes() {
    return mix.stream()
        .flatMap(kind -> kind.steps.leaves())
        .flatMap(
            step -> step instanceof Step.FileRead file ? Stream.of(file.bytes()) : Stream.empty())
        .distinct()
        .toList();
  }

  /** A kind's part of all requests, from 0 to 1. */
  double share(Kind kind) {
    return kind.request.weight() / mix.stream().mapToDouble(each -> each.request.weight()).sum();
  }

  /** The mean over all requests of something about their steps. */
  double mean(ToDoubleFunction<Step> figure) {
    return mix.stream().mapToDouble(kind -> share(kind) * figure.applyAsDouble(kind.steps)).sum();
  }

  /** By Little's law, how many requests are under way at once if none has to queue. */
  double inFlight() {
    return rate * mean(steps -> steps.pathNanos(Step.Activity.values())) / 1e9;
  }
}
