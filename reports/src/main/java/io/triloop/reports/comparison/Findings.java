package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Control;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The sentences at the top of the report, and the cautions that go with them. */
final class Findings {
  private static final int MULTI_CORE = 4;

  private Findings() {}

  /** One verdict, and how a sentence names where it was reached. */
  private record Case(String where, Standing standing) {}

  static Map<String, List<Sentence>> byTopic(Analysis analysis) {
    Map<String, List<Sentence>> findings = new LinkedHashMap<>();
    if (!analysis.result().run().verdicts()) {
      return findings;
    }
    Map<String, List<Case>> cases = new LinkedHashMap<>();
    Stream.of(Measure.CAPACITY, Measure.CPU).forEach(m -> cases.put(m.name(), new ArrayList<>()));
    for (Race race : analysis.mainRaces()) {
      for (Standing standing : race.headlines()) {
        Measure measure = standing.measure();
        boolean usual = measure.equals(Measure.CAPACITY) || measure.equals(Measure.CPU);
        String where =
            race.scenario().id() + (usual ? "" : " (" + Words.inSentence(measure.name()) + ")");
        cases
            .computeIfAbsent(usual ? measure.name() : "Other measures", t -> new ArrayList<>())
            .add(new Case(where, standing));
      }
    }
    cases.forEach((topic, some) -> findings.put(topic, sentences(some)));
    findings.put("Noise", noise(analysis.controls(Contender.Role.SELF_CONTROL)));
    findings.values().removeIf(List::isEmpty);
    return findings;
  }

  /** A sentence for each distinct outcome: the decided ones first, and the commonest among them. */
  private static List<Sentence> sentences(List<Case> cases) {
    Map<String, List<Case>> alike = new LinkedHashMap<>();
    for (Case one : cases) {
      String outcome = Cells.outcome(one.standing) + one.standing.withheld();
      alike.computeIfAbsent(outcome, o -> new ArrayList<>()).add(one);
    }
    return alike.values().stream()
        .sorted(Comparator.comparingInt(Findings::rank).thenComparingInt(some -> -some.size()))
        .map(Findings::sentence)
        .toList();
  }

  private static int rank(List<Case> alike) {
    Verdict verdict = alike.getFirst().standing.verdict();
    return verdict == null ? Integer.MAX_VALUE : List.of(Verdict.values()).indexOf(verdict);
  }

  /** One standing in a sentence, where the scenario goes without saying. */
  static Sentence answer(Standing standing) {
    return sentence(List.of(new Case("", standing)));
  }

  private static Sentence sentence(List<Case> alike) {
    Standing first = alike.getFirst().standing;
    String places = Words.list(alike.stream().map(Case::where).toList());
    String where = places.isEmpty() ? "" : " in " + places;
    Standing.Withheld withheld = first.withheld();
    if (withheld != null) {
      return Sentence.of("No verdict", where + ": " + withheld.reason() + ".");
    }
    String who = Cells.contention(first);
    if (first.verdict() == Verdict.AHEAD) {
      String colour = Palette.of(first.contention().getFirst().runtime());
      return new Sentence(who + " is ahead", where + lead(alike) + ".", colour);
    } else if (first.verdict() == Verdict.LEVEL) {
      return Sentence.of(who + " are level", where + ".");
    }
    return Sentence.of("Inconclusive", (alike.size() == 1 ? " between " + who : "") + where + ".");
  }

  private static String lead(List<Case> wins) {
    DoubleSummaryStatistics factors = new DoubleSummaryStatistics();
    for (Case win : wins) {
      Comparison comparison =
          win.standing.place(win.standing.contention().getFirst()).orElseThrow().comparison();
      if (comparison == null || !comparison.ratio().known()) {
        return "";
      }
      factors.accept(Math.max(comparison.ratio().value(), 1 / comparison.ratio().value()));
    }
    String least = Numbers.times(factors.getMin());
    String most = Numbers.times(factors.getMax());
    return ", by " + (least.equals(most) ? least : least + " to " + most);
  }

  private static List<Sentence> noise(List<Control> selfControls) {
    List<Control> measured =
        selfControls.stream()
            .filter(control -> control.comparison().ratio().hasInterval())
            .toList();
    if (measured.isEmpty()) {
      return List.of();
    }
    Map<String, Double> widest = new LinkedHashMap<>();
    measured.forEach(
        c ->
            widest.merge(
                Words.inSentence(c.subject().measure().name()), c.resolution(), Math::max));
    List<String> limits =
        widest.entrySet().stream()
            .map(e -> Numbers.percent(e.getValue()) + " in " + e.getKey())
            .toList();
    return List.of(
        Sentence.of(
            "",
            "Run against itself, "
                + Cells.ids(
                    measured.stream()
                        .map(control -> control.subject().contender())
                        .distinct()
                        .toList())
                + " shows that this machine cannot detect a difference below about "
                + Words.list(limits)
                + "."));
  }

  static List<String> cautions(Analysis analysis) {
    Result result = analysis.result();
    Environment environment = result.environment();
    List<String> cautions = new ArrayList<>();
    if (!result.run().verdicts()) {
      cautions.add(
          "The "
              + result.run().profile()
              + " profile is too short to judge: it gives figures, and no verdicts.");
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
          "Not run: " + Words.list(result.notRun().stream().map(NotRun::what).toList()) + ".");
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
}
