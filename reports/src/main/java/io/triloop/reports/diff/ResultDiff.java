package io.triloop.reports.diff;

import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Scale;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Mean;
import io.triloop.reports.stats.Rounds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Compares two of Triloop's results on the measures that get verdicts. */
final class ResultDiff {
  /** Stricter than a report's 95%, or a gate over dozens of figures would fail by chance. */
  private static final double CONFIDENCE = 0.99;

  /** CPU per request falls as load rises, so rates further apart than this cannot be compared. */
  private static final double SIMILAR_LOAD = 1.25;

  private final double threshold;
  private final boolean judged;
  private final Notices notices = new Notices();
  private final List<Change> changes = new ArrayList<>();

  private record Entry(Scenario scenario, Entrant entrant) {}

  private ResultDiff(double threshold, boolean judged) {
    this.threshold = threshold;
    this.judged = judged;
  }

  static Diff of(Result oldResult, Result newResult, double threshold) {
    ResultDiff diff =
        new ResultDiff(threshold, oldResult.run().verdicts() && newResult.run().verdicts());
    diff.notices.compare(environment(oldResult), environment(newResult));
    if (oldResult.run().finished() == null || newResult.run().finished() == null) {
      diff.notices.add("A run is incomplete.");
    }
    Map<String, Entry> before = entries(oldResult);
    Map<String, Entry> after = entries(newResult);
    after.forEach(
        (name, now) ->
            Optional.ofNullable(before.get(name)).ifPresent(old -> diff.compare(name, old, now)));
    diff.notices.unmatched(before, after, name -> name);
    return new Diff(diff.changes, diff.notices.lines(), CONFIDENCE, threshold);
  }

  private static Map<String, String> environment(Result result) {
    Environment environment = result.environment();
    Map<String, String> facts = new LinkedHashMap<>(environment.details());
    facts.keySet().removeIf("commit"::equalsIgnoreCase); // That is what a diff is for.
    facts.put("the system", environment.os());
    facts.put("the processor", environment.cpu());
    facts.put(
        "CPUs",
        environment.serverCpus()
            + " of "
            + environment.cpus()
            + (environment.disjointCpus() ? "" : ", shared"));
    facts.put("the profile", result.run().profile());
    return facts;
  }

  private static Map<String, Entry> entries(Result result) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Race race : Analysis.of(result).races()) {
      for (Entrant entrant : race.entrants()) {
        if (Entrant.competes(entrant.contender())) {
          entries.put(
              race.scenario().id() + " " + entrant.contender().id(),
              new Entry(race.scenario(), entrant));
        }
      }
    }
    return entries;
  }

  private static Map<String, String> terms(Entry entry) {
    Map<String, String> terms = new LinkedHashMap<>();
    terms.put("Java", requireNonNullElse(entry.entrant.contender().jdk(), ""));
    entry.entrant.counted().forEach(trial -> terms.putAll(trial.equalSettings()));
    return terms;
  }

  private void compare(String name, Entry old, Entry now) {
    notices.compare(terms(old), terms(now));
    boolean sameQuestion =
        old.scenario.parameters().equals(now.scenario.parameters())
            && Objects.equals(old.scenario.p99TargetMs(), now.scenario.p99TargetMs());
    if (!sameQuestion) {
      notices.add("The parameters or the target of " + now.scenario.id() + " differ.");
    }
    if (!now.entrant.failed().isEmpty()) {
      boolean broke =
          now.entrant.alwaysFailed()
              && old.entrant.failed().isEmpty()
              && !old.entrant.counted().isEmpty();
      changes.add(
          new Change(
              name,
              "Failed trials",
              failures(old.entrant),
              failures(now.entrant),
              Estimate.UNKNOWN,
              broke ? Change.Kind.REGRESSION : Change.Kind.NO_VERDICT,
              ""));
    }
    for (Figure after : now.entrant.figures().values()) {
      Figure before = old.entrant.figures().get(after.measure());
      if (before != null && after.measure().headline()) {
        double loads = now.entrant.commonRate() / old.entrant.commonRate();
        changes.add(change(name, before, after, obstacle(before, after, loads)));
      }
    }
  }

  private static String failures(Entrant entrant) {
    return entrant.failed().size() + " of " + (entrant.failed().size() + entrant.counted().size());
  }

  private String obstacle(Figure before, Figure after, double loads) {
    // Falling short of what was only a lower bound is a fall all the same.
    boolean fell = !after.lowerBound() && after.estimate().value() < before.estimate().value();
    if (!judged || before.rounds().size() < 2 || after.rounds().size() < 2) {
      return "too few rounds";
    } else if ((before.lowerBound() || after.lowerBound()) && !fell) {
      return "a lower bound";
    } else if (after.measure().equals(Measure.CPU) && Math.max(loads, 1 / loads) > SIMILAR_LOAD) {
      return "measured at another rate";
    }
    return "";
  }

  private Change change(String name, Figure before, Figure after, String obstacle) {
    double[] old = before.values();
    double[] now = after.values();
    boolean hasRatio = Rounds.positive(old) && Rounds.positive(now);
    Estimate ratio =
        hasRatio
            ? Mean.ofLogs(now).minus(Mean.ofLogs(old)).interval(CONFIDENCE).map(Math::exp)
            : Estimate.UNKNOWN;
    Estimate change = hasRatio ? ratio : Change.relative(Mean.of(old), Mean.of(now), CONFIDENCE);
    Change.Kind kind =
        obstacle.isEmpty()
            ? Change.Kind.of(change, after.measure().higherIsBetter(), threshold)
            : Change.Kind.NO_VERDICT;
    Scale scale = Scale.of(after.measure().unit(), before.estimate().value());
    return new Change(
        name,
        after.measure().name(),
        scale.text(before.estimate().value(), before.lowerBound()),
        scale.text(after.estimate().value(), after.lowerBound()),
        ratio,
        kind,
        obstacle);
  }
}
