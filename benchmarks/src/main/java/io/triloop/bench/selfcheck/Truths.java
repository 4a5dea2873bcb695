package io.triloop.bench.selfcheck;

import static io.triloop.bench.selfcheck.SelfCheck.BASE;
import static io.triloop.bench.selfcheck.SelfCheck.COSTLIER;
import static io.triloop.bench.selfcheck.SelfCheck.DELAY_MS;
import static java.util.Locale.ROOT;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Result;
import io.triloop.reports.stats.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the result of a {@link SelfCheck} against what its servers are known to do. */
final class Truths {
  private static final double EXTRA = 1 + SelfCheck.EXTRA_PERCENT / 100.0;

  private final List<Race> races;

  private Truths(List<Race> races) {
    this.races = races;
  }

  static List<Finding> check(Result... results) {
    return new Truths(Stream.of(results).flatMap(one -> Analysis.of(one).races().stream()).toList())
        .findings();
  }

  private List<Finding> findings() {
    Predicate<Comparison> neitherLeads =
        pair -> pair.verdict() != Verdict.AHEAD && pair.verdict() != Verdict.BEHIND;
    return List.of(
        Finding.within(
            "a delay of " + DELAY_MS + " ms",
            "p50 %.2f ms",
            value("delay", Measure.P50),
            DELAY_MS,
            DELAY_MS + 1),
        // A tenth of the requests fall into the stall, and the worst 1% into its first tenth.
        Finding.within(
            "a stall of 1 s in 10 s",
            "p99 %.0f ms",
            value("stall", Measure.P99),
            0.85 * KnownServer.STALL_MS,
            KnownServer.STALL_MS),
        ratio(
            "20% more work: CPU a request",
            COSTLIER,
            Measure.CPU,
            pair ->
                Math.abs(pair.ratio().value() / EXTRA - 1) < 0.03
                    && pair.verdict() == Verdict.BEHIND),
        ratio(
            "20% more work: capacity",
            COSTLIER, Measure.CAPACITY, pair -> Math.abs(pair.ratio().value() * EXTRA - 1) < 0.08),
        ratio("the same server: CPU a request", BASE + "-again", Measure.CPU, neitherLeads),
        ratio("the same server: capacity", BASE + "-again", Measure.CAPACITY, neitherLeads),
        limit("a saturated generator", "saturated", true),
        limit("a saturated server", "cpu", false));
  }

  private Finding ratio(String truth, String other, Measure measure, Predicate<Comparison> right) {
    return figure("cpu", BASE, measure)
        .flatMap(base -> figure("cpu", other, measure).map(figure -> figure.against(base)))
        .map(pair -> new Finding(truth, describe(pair), right.test(pair)))
        .orElse(new Finding(truth, "no figure", false));
  }

  private static String describe(Comparison pair) {
    return String.format(
        ROOT,
        "%.3fx (95%%: %.3f to %.3f), %s",
        pair.ratio().value(),
        pair.ratio().low(),
        pair.ratio().high(),
        pair.verdict().name().toLowerCase(ROOT));
  }

  private Finding limit(String truth, String variant, boolean generatorIsLimit) {
    return figure(variant, BASE, Measure.CAPACITY)
        .map(capacity -> capacity.flags().contains(Flags.GENERATOR_LIMITED))
        .map(
            flagged ->
                new Finding(
                    truth,
                    (flagged ? "flagged " : "not flagged ") + Flags.GENERATOR_LIMITED,
                    flagged == generatorIsLimit))
        .orElse(new Finding(truth, "no figure", false));
  }

  private double value(String variant, Measure measure) {
    return figure(variant, BASE, measure).map(one -> one.estimate().value()).orElse(Double.NaN);
  }

  private Optional<Figure> figure(String variant, String contender, Measure measure) {
    return races.stream()
        .filter(race -> race.scenario().variant().equals(variant))
        .flatMap(race -> race.entrants().stream())
        .filter(entrant -> entrant.contender().id().equals(contender))
        .flatMap(entrant -> entrant.figure(measure).stream())
        .findFirst();
  }
}
