package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Control;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a reader must know before trusting the verdicts. */
final class Cautions {
  private static final int MULTI_CORE = 4;

  private Cautions() {}

  static List<String> of(Analysis analysis) {
    Result result = analysis.result();
    Environment environment = result.environment();
    List<String> cautions = new ArrayList<>();
    if (!result.run().verdicts()) {
      cautions.add(
          "The "
              + result.run().profile()
              + " profile is too short to judge: it gives figures, and no verdicts.");
    }
    if (result.run().verdicts() && result.run().rounds() < 2) {
      cautions.add("One round gives no intervals, so nothing can be shown to be ahead or level.");
    }
    if (result.run().finished() == null) {
      cautions.add(
          "This run is incomplete: it has "
              + Words.count(result.trials().size(), "trial")
              + " so far.");
    }
    if (environment.serverCpus() == 1) {
      cautions.add(
          "Single-core: each server had one CPU, so nothing here says how the runtimes scale across cores.");
    } else if (environment.cpus() < MULTI_CORE) {
      cautions.add(
          "The machine has under "
              + MULTI_CORE
              + " CPUs, too few to say how the runtimes scale across cores.");
    }
    if (!environment.disjointCpus()) {
      cautions.add(
          "The server and the load generator shared CPUs, so each may have slowed the other.");
    }
    long disturbed = result.trials().stream().filter(Trial::disturbed).count();
    if (disturbed > 0) {
      cautions.add(
          "Other processes, or a hypervisor, took the server's CPUs in "
              + disturbed
              + " of "
              + Words.count(result.trials().size(), "trial")
              + ".");
    }
    failures(analysis).ifPresent(cautions::add);
    List<String> unequal =
        analysis.races().stream()
            .flatMap(race -> race.fairness().mismatches().stream())
            .distinct()
            .toList();
    if (!unequal.isEmpty()) {
      cautions.add(
          "Contenders ran on unequal terms: the fairness audit found differences in "
              + Words.list(unequal)
              + ".");
    }
    if (analysis.controls(Contender.Role.SELF_CONTROL).stream()
        .map(c -> c.comparison().verdict())
        .anyMatch(v -> v == Verdict.AHEAD || v == Verdict.BEHIND)) {
      cautions.add(
          "A contender differed from its own second run, so treat narrow verdicts with suspicion.");
    }
    if (!result.notRun().isEmpty()) {
      cautions.add(
          "Not run: "
              + Words.list(result.notRun().stream().map(NotRun::what).distinct().toList())
              + ".");
    }
    return cautions;
  }

  private static Optional<String> failures(Analysis analysis) {
    List<Trial> failed =
        analysis.races().stream()
            .flatMap(race -> race.entrants().stream())
            .flatMap(entrant -> entrant.failed().stream())
            .toList();
    List<String> where =
        failed.stream().map(t -> t.contender() + " in " + t.scenario()).distinct().toList();
    return failed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Words.count(failed.size(), "trial")
                + " failed, and no figure includes "
                + (failed.size() == 1 ? "it: " : "them: ")
                + Words.list(where)
                + ".");
  }

  /** What the self-control says about this machine; empty if there was none. */
  static String noise(Analysis analysis) {
    List<Control> measured =
        analysis.controls(Contender.Role.SELF_CONTROL).stream()
            .filter(control -> control.comparison().ratio().hasInterval())
            .toList();
    Map<String, Double> widest = new LinkedHashMap<>();
    measured.forEach(
        c ->
            widest.merge(
                Words.inSentence(c.subject().measure().name()), c.resolution(), Math::max));
    List<String> limits =
        widest.entrySet().stream()
            .map(e -> Numbers.percent(e.getValue()) + " in " + e.getKey())
            .toList();
    String who = Cells.ids(measured.stream().map(c -> c.subject().contender()).distinct().toList());
    return measured.isEmpty()
        ? ""
        : "Run against itself, "
            + who
            + " shows that this run cannot detect a difference below about "
            + Words.list(limits)
            + ".";
  }
}
