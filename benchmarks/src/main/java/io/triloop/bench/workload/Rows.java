package io.triloop.bench.workload;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.input.Units;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.Launch;
import io.triloop.reports.result.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What the rows of modelled workloads and of users' own code have in common. */
final class Rows {
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration LONGEST_COMMON_STEP = Duration.ofSeconds(60);

  /** Ten requests beyond the 99th percentile. */
  private static final int REQUESTS_FOR_P99 = 1000;

  private Rows() {}

  /** A row on the three runtimes, and on their variants where the user names them. */
  static Variant onEveryRuntime(String name, Traffic traffic, Duration p99, Plan plan) {
    Duration patience = p99.multipliedBy(2);
    Variant row =
        Variant.named(name)
            .sending(
                traffic.withTimeout(
                    patience.compareTo(LEAST_TIMEOUT) > 0 ? patience : LEAST_TIMEOUT))
            .within(p99)
            .alsoOn("reactor-vt", "vthread-promise", "threads");
    // One loop would leave the other cores idle.
    return plan.cores() > 1 ? row.alwaysAlsoOn("loop-cluster") : row;
  }

  /**
   * A row that asks which runtimes serve the workload's rate within its target.
   *
   * @param work words what one kind of request is
   */
  static Variant requiring(
      Workload workload, Plan plan, Function<Workload.Kind, String> work, List<String> notTested) {
    Traffic traffic =
        Traffic.http(workload.mix().stream().map(Workload.Kind::request).toList())
            .withConnections(workload.connectionsToHold());
    long millis =
        Math.min(
            Math.round(REQUESTS_FOR_P99 * 1000 / workload.rate()), LONGEST_COMMON_STEP.toMillis());
    if (plan.profile().verdicts()) {
      plan.profile(plan.profile().withCommonTime(Duration.ofMillis(millis)));
    }

    List<String> mix =
        workload.mix().stream()
            .map(
                kind ->
                    percent(workload.share(kind))
                        + " "
                        + kind.request().name()
                        + ": "
                        + work.apply(kind))
            .toList();
    List<String> gaps = new ArrayList<>(notTested);
    gaps.add("Bursts: requests arrive evenly spaced, which queues less than real traffic.");
    gaps.add(
        "A real network, TLS and new connections: the load comes over "
            + traffic.connections()
            + " lasting connections on loopback.");
    gaps.add(
        "Long runs: each round holds the rate for "
            + Units.formatDuration(plan.profile().commonTime(workload.p99()))
            + ", so slow leaks and rare collections do not show. --step-time lengthens it.");
    var requirement = new Scenario.Workload(workload.rate(), mix, gaps);
    return onEveryRuntime(workload.name(), traffic, workload.p99(), plan)
        .atExactly(workload.rate())
        .reportedAs(row -> row.withWorkload(requirement));
  }

  /**
   * Has a {@linkplain Contender#serving serving} contender start {@link ApplicationServer} instead.
   */
  static Launch redirect(Launch launch) {
    return launch
        .withMainClass(ApplicationServer.class.getName())
        .withArguments(all -> all.subList(1, all.size()));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, share < 0.001 ? "%.2g%%" : "%.1f%%", share * 100)
        .replace(".0%", "%");
  }
}
