package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Control;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Cell.Tone;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The sections that hold a contender against itself: without the API, on another JDK, or again. */
final class Controls {
  private final Analysis analysis;
  private final Anchors anchors;

  Controls(Analysis analysis, Anchors anchors) {
    this.analysis = analysis;
    this.anchors = anchors;
  }

  Optional<Section> apiCost() {
    List<Control> controls =
        analysis.controls(Contender.Role.NATIVE_CONTROL).stream()
            .filter(control -> control.subject().measure().equals(Measure.CPU))
            .toList();
    return table(controls, "Against a budget of 10%", Controls::budget)
        .map(
            table ->
                Section.of(
                    Section.Kind.SUMMARY,
                    anchors.section("api-cost"),
                    Evidence.GROUP,
                    "Cost of the shared API",
                    "Does the common API decide the race? Each adapter is held against the same model written without it.",
                    List.of(table)));
  }

  private static Cell budget(Control control) {
    Estimate ratio = control.comparison().ratio();
    if (ratio.high() <= Control.API_BUDGET) {
      return Cell.judgement("within", Tone.EVEN);
    }
    return ratio.low() > Control.API_BUDGET
        ? Cell.judgement("over", Tone.BAD)
        : Cell.judgement("inconclusive", Tone.OPEN);
  }

  Optional<Section> noise() {
    return table(analysis.controls(Contender.Role.SELF_CONTROL), "Verdict", Controls::verdict)
        .map(
            table ->
                Section.of(
                    Section.Kind.DETAIL,
                    anchors.section("noise"),
                    Evidence.GROUP,
                    "Noise",
                    "How small a difference can this machine detect? One contender ran twice, so the true difference is zero.",
                    List.of(table)));
  }

  Optional<Section> jdks() {
    List<Control> pairs =
        analysis.mainRaces().stream().flatMap(race -> race.acrossJdks().stream()).toList();
    return table(pairs, "Verdict", Controls::verdict)
        .map(
            table ->
                Section.of(
                    Section.Kind.ANSWER,
                    anchors.section("jdks"),
                    "Answers",
                    "JDK against JDK",
                    "What does the JDK change? Each runtime is held against itself on the first one.",
                    List.of(new Block.Findings(judged() ? tallies(pairs) : Map.of()), table)));
  }

  /** Such as "vthread@25: Against vthread@21, 2 ahead, 1 level and 4 inconclusive." */
  private static Map<String, List<Sentence>> tallies(List<Control> pairs) {
    Map<Contender, List<Control>> bySubject =
        pairs.stream()
            .collect(
                Collectors.groupingBy(
                    pair -> pair.subject().contender(), LinkedHashMap::new, Collectors.toList()));
    Map<String, List<Sentence>> findings = new LinkedHashMap<>();
    bySubject.forEach(
        (subject, own) -> {
          List<String> counts = new ArrayList<>();
          own.stream()
              .collect(
                  Collectors.groupingBy(
                      pair -> pair.comparison().verdict(), TreeMap::new, Collectors.counting()))
              .forEach((verdict, n) -> counts.add(verdict.word() + " in " + n));
          String against = own.getFirst().control().contender().id();
          findings.put(
              subject.id(),
              List.of(
                  Sentence.of(
                      "Against " + against,
                      ": "
                          + Words.list(counts)
                          + " of "
                          + Words.count(own.size(), "comparison")
                          + ".")));
        });
    return findings;
  }

  private static Cell verdict(Control control) {
    Verdict verdict = control.comparison().verdict();
    return Cell.judgement(verdict.word(), Cells.tone(verdict));
  }

  private Optional<Block> table(
      List<Control> controls, String judgement, Function<Control, Cell> judge) {
    List<List<Cell>> rows = new ArrayList<>();
    for (Control control : controls) {
      Measure measure = control.subject().measure();
      Scale scale = Scale.of(measure.unit(), control.subject().estimate().value());
      Estimate ratio = control.comparison().ratio();
      rows.add(
          List.of(
              anchors.link(control.scenario()).withDetail(measure.name()),
              Cells.contender(control.subject().contender())
                  .withDetail("against " + control.control().contender().id()),
              linked(control.scenario(), control.subject(), scale),
              linked(control.scenario(), control.control(), scale),
              Cell.number(Numbers.change(ratio.value())).withDetail(Numbers.changeInterval(ratio)),
              judged() ? judge.apply(control) : Cell.of("no verdict")));
    }
    List<String> columns =
        List.of("Scenario", "Contender", "Its figure", "The other's", "Difference", judgement);
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Block.Table("", columns, rows));
  }

  private Cell linked(Scenario scenario, Figure figure, Scale scale) {
    return Cells.figure(figure, scale).withHref(anchors.toTrials(scenario, figure.contender()));
  }

  private boolean judged() {
    return analysis.result().run().verdicts();
  }
}
