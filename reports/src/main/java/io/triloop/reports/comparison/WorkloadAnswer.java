package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Fit;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Cell.Tone;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Which runtimes serve a user's workload, with what to spare, and how sure that is. */
final class WorkloadAnswer {
  private WorkloadAnswer() {}

  static Optional<Section> of(Race race, Anchors anchors, boolean judged) {
    Scenario scenario = race.scenario();
    Scenario.Workload workload = scenario.workload();
    Double target = scenario.p99TargetMs();
    if (workload == null || target == null) {
      return Optional.empty();
    }
    List<Fit> fits = Fit.of(race, target);
    List<String> notTested = new ArrayList<>(workload.notTested());
    notTested.add(
        "Any other machine, mix or limits: each figure here was measured, and none is extrapolated.");
    List<Block> blocks =
        List.of(
            judged
                ? new Block.Findings(recommendation(fits))
                : new Block.Prose("The run was too short for a recommendation."),
            new Block.Table(
                "",
                List.of(
                    "Runtime",
                    "Target",
                    "Latency p99",
                    "Headroom",
                    "CPUs busy",
                    "Live heap",
                    "RSS"),
                fits.stream()
                    .map(fit -> row(fit, scenario, workload.rate(), anchors, judged))
                    .toList()),
            new Block.Note(
                "Headroom is capacity within the target, over the workload's rate. Ranges are 95% intervals."),
            new Block.Bullets("The mix", workload.mix()),
            new Block.Bullets("Not tested", notTested));
    String need =
        Scale.setting(workload.rate(), "req/s") + " with p99 ≤ " + Scale.setting(target, "ms");
    return Optional.of(
        Section.of(
            Section.Kind.ANSWER,
            anchors.scenario(scenario) + "-answer",
            "Answers",
            "Your workload: "
                + (scenario.variant().isEmpty() ? scenario.name() : scenario.variant()),
            "Which runtimes serve " + need + "?",
            blocks));
  }

  private static Map<String, List<Sentence>> recommendation(List<Fit> fits) {
    List<Fit> good = fits.stream().filter(Fit::metAlways).toList();
    List<Sentence> target = new ArrayList<>();
    if (good.isEmpty()) {
      target.add(Sentence.of("No runtime was shown to meet it", "."));
    }
    say(target, good, " met it", " in every round.");
    say(
        target,
        having(fits, Fit.Answer.LIKELY),
        " may not always",
        ": the interval of p99 reaches past the target, so run more rounds.");
    say(
        target,
        having(fits, Fit.Answer.INCONCLUSIVE),
        ": inconclusive",
        ". The rounds disagree, or something besides the server may be to blame.");
    say(target, having(fits, Fit.Answer.MISSES), " missed it", " in every round.");
    Map<String, List<Sentence>> findings = new LinkedHashMap<>();
    findings.put("The target", target);
    if (!good.isEmpty()) {
      findings.put("Recommendation", List.of(choice(good)));
    }
    return findings;
  }

  private static void say(List<Sentence> sentences, List<Fit> who, String what, String rest) {
    if (!who.isEmpty()) {
      sentences.add(Sentence.of(names(who) + what, rest));
    }
  }

  private static Sentence choice(List<Fit> good) {
    if (good.size() == 1) {
      return pick(
          good.getFirst().entrant().contender(),
          ", the only one that was shown to meet the target.");
    }
    Standing cpu = Fit.cheapest(good);
    if (cpu.verdict() == Verdict.AHEAD) {
      return pick(
          cpu.contention().getFirst(),
          ", which spends the least CPU of those that meet the target"
              + Findings.answer(cpu).rest());
    }
    return Sentence.of(
        "Choose among " + (cpu.verdict() == null ? names(good) : Cells.contention(cpu)),
        " on other grounds: on CPU per request "
            + (cpu.verdict() == Verdict.LEVEL
                ? "they are level."
                : "the comparison is inconclusive."));
  }

  private static Sentence pick(Contender contender, String why) {
    return new Sentence(contender.id(), why, Palette.of(contender.runtime()));
  }

  private static List<Fit> having(List<Fit> fits, Fit.Answer answer) {
    return fits.stream().filter(fit -> fit.answer() == answer).toList();
  }

  private static String names(List<Fit> fits) {
    return Cells.ids(fits.stream().map(fit -> fit.entrant().contender()).toList());
  }

  private static List<Cell> row(
      Fit fit, Scenario scenario, double rate, Anchors anchors, boolean judged) {
    Entrant entrant = fit.entrant();
    String met = "met in " + fit.roundsMet() + " of " + Words.count(fit.rounds(), "round");
    List<Cell> figures =
        List.of(
            cell(entrant, Measure.P99, figure -> new Scale("ms", 1)),
            cell(entrant, Measure.CAPACITY, figure -> new Scale("×", 1 / rate)),
            cell(entrant, Measure.CPU, figure -> new Scale("", rate / 1e6)),
            cell(entrant, Measure.LIVE_HEAP, figure -> Scale.of("B", figure.estimate().value())),
            cell(entrant, Measure.RSS, figure -> Scale.of("B", figure.estimate().value())));
    List<String> ofAll = new ArrayList<>(figures.getFirst().flags());
    figures.forEach(figure -> ofAll.retainAll(figure.flags()));
    List<Cell> row = new ArrayList<>();
    row.add(
        Cells.contender(entrant.contender())
            .withHref(anchors.toTrials(scenario, entrant.contender()))
            .withFlags(ofAll));
    row.add(judged ? badge(Cell.of("").withDetail(met), fit.answer()) : Cell.of(met));
    for (Cell figure : figures) {
      row.add(
          figure.withFlags(figure.flags().stream().filter(flag -> !ofAll.contains(flag)).toList()));
    }
    return row;
  }

  private static Cell badge(Cell cell, Fit.Answer answer) {
    return switch (answer) {
      case MEETS -> cell.withBadge("meets", Tone.GOOD);
      case LIKELY -> cell.withBadge("likely meets", Tone.EVEN);
      case INCONCLUSIVE -> cell.withBadge("inconclusive", Tone.OPEN);
      case MISSES -> cell.withBadge("misses", Tone.BAD);
    };
  }

  private static Cell cell(Entrant entrant, Measure measure, Function<Figure, Scale> scale) {
    return entrant
        .figure(measure)
        .map(figure -> Cells.figure(figure, scale.apply(figure)))
        .orElse(Cell.NONE);
  }
}
