package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Chart;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The two verdicts as charts across the scenarios, for the three runtimes alone. */
final class Overview {
  /** Beyond this many rows, each scenario shows its first variant. */
  private static final int MOST_ROWS = 8;

  private Overview() {}

  static Block.Charts of(Analysis analysis, Anchors anchors) {
    return new Block.Charts(
        Stream.of(Measure.CPU, Measure.CAPACITY)
            .map(measure -> chart(measure, analysis.mainRaces(), anchors))
            .filter(chart -> chart.x().categories().size() > 1)
            .map(List::of)
            .toList());
  }

  private static Chart chart(Measure measure, List<Race> all, Anchors anchors) {
    List<Race> races = all.stream().filter(race -> figures(race, measure).size() > 1).toList();
    Set<String> names = new HashSet<>();
    List<Race> shown =
        races.size() <= MOST_ROWS
            ? races
            : races.stream().filter(race -> names.add(race.scenario().name())).toList();
    List<String> groups = new ArrayList<>();
    List<Chart.Trace> bars = new ArrayList<>();
    for (Race race : shown) {
      bars.addAll(bars(race, measure, groups.size(), anchors));
      groups.add(Words.join(", ", race.scenario().id(), Cells.condition(race, measure)));
    }
    return new Chart(
        Chart.Kind.GROUPS,
        measure.name() + " by scenario",
        Words.join(
            "; ",
            measure.direction(),
            bars.stream().anyMatch(bar -> bar.points().getFirst().high() != null)
                ? "whiskers are 95% intervals"
                : "",
            shown.size() < races.size() ? "the first variant of each scenario" : ""),
        new Chart.Axis("Scenario", false, groups),
        Chart.Axis.linear(
            measure.name()
                + " (× the "
                + (measure.higherIsBetter() ? "highest" : "lowest")
                + " in its scenario)"),
        bars,
        null);
  }

  private static List<Chart.Trace> bars(Race race, Measure measure, int group, Anchors anchors) {
    List<Figure> figures = figures(race, measure);
    DoubleSummaryStatistics values =
        figures.stream().mapToDouble(figure -> figure.estimate().value()).summaryStatistics();
    Scale relative =
        new Scale("×", 1 / (measure.higherIsBetter() ? values.getMax() : values.getMin()));
    Scale scale = Scale.of(measure.unit(), values.getMax());
    List<Chart.Trace> bars = new ArrayList<>();
    for (Figure figure : figures) {
      Contender contender = figure.contender();
      Chart.Point point =
          Chart.Point.of(group, race.scenario().id(), figure.estimate(), relative)
              .worded(Cells.figure(figure, scale));
      bars.add(
          new Chart.Trace(
              contender.id(),
              Palette.of(contender.runtime()),
              anchors.toTrials(race.scenario(), contender),
              List.of(point)));
    }
    return bars;
  }

  private static List<Figure> figures(Race race, Measure measure) {
    return race.entrants().stream()
        .filter(entrant -> entrant.contender().role() == Contender.Role.RUNTIME)
        .flatMap(entrant -> entrant.figure(measure).stream())
        .toList();
  }
}
