package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Chart;
import io.triloop.reports.document.Chart.Axis;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Who leads as requests wait longer and burn more CPU. */
final class CrossoverMap {
  private final Anchors anchors;
  private final List<Race> cells;
  private final List<Double> waits;
  private final List<Double> burns;

  private CrossoverMap(List<Race> cells, Anchors anchors) {
    this.anchors = anchors;
    this.cells =
        cells.stream()
            .sorted(
                Comparator.comparingDouble(CrossoverMap::waitMs)
                    .thenComparingDouble(CrossoverMap::cpuMicros))
            .toList();
    waits = cells.stream().map(CrossoverMap::waitMs).distinct().sorted().toList();
    burns = cells.stream().map(CrossoverMap::cpuMicros).distinct().sorted().toList();
  }

  static Section of(Analysis analysis, Anchors anchors) {
    CrossoverMap map = new CrossoverMap(analysis.cells(), anchors);
    List<Measure> measures =
        map.cells.stream()
            .flatMap(race -> race.headlines().stream())
            .map(Standing::measure)
            .distinct()
            .toList();
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Charts(measures.stream().map(measure -> List.of(map.chart(measure))).toList()));
    if (analysis.result().run().verdicts()) {
      measures.forEach(
          measure ->
              blocks.add(
                  new Block.Bullets(
                      measure.name() + ", as the CPU work grows", map.changes(measure))));
    } else {
      blocks.add(
          new Block.Note(
              "The run was too short to name a leader. The page has each cell's figures."));
    }
    List<Block> details = new ArrayList<>();
    for (Race race : map.cells) {
      details.add(
          new Block.Fold(
              anchors.scenario(race.scenario()),
              name(race),
              RaceDetail.of(race, anchors, analysis.result().run())));
    }
    blocks.add(new Block.Fold(anchors.section("cells"), "Each cell in full", details));
    return Section.of(
        Section.Kind.ANSWER,
        anchors.section("crossover"),
        "Answers",
        "Crossover map",
        "Where does the leader change, as each request waits longer or works harder?",
        blocks);
  }

  private Chart chart(Measure measure) {
    List<Chart.Trace> tiles = new ArrayList<>();
    cells.forEach(
        race -> race.standing(measure).ifPresent(standing -> tiles.add(tile(race, standing))));
    return new Chart(
        Chart.Kind.MAP,
        "Who leads on " + Words.inSentence(measure.name()),
        "a coloured tile names a runtime that is ahead of all the others",
        new Axis(
            "CPU work per request",
            false,
            burns.stream().map(us -> Scale.setting(us, "µs")).toList()),
        new Axis(
            "Wait per request", false, waits.stream().map(ms -> Scale.setting(ms, "ms")).toList()),
        tiles,
        null);
  }

  private Chart.Trace tile(Race race, Standing standing) {
    Verdict verdict = standing.verdict();
    Optional<Standing.Place> front = standing.front();
    String name = front.map(place -> place.figure().contender().id()).orElse("");
    String ratio = front.map(Cells::ratio).orElse("");
    boolean ahead = verdict == Verdict.AHEAD;
    String undecided = verdict == null ? "no verdict" : verdict.word();
    String label = ahead ? name : standing.leadingRuntime().orElse(undecided);
    String interval = ahead || ratio.isEmpty() ? ratio : name + ": " + ratio;
    String colour = Palette.of(standing.leadingRuntime().orElse(""));
    String flags =
        standing.places().stream()
            .flatMap(place -> place.figure().flags().stream())
            .distinct()
            .collect(Collectors.joining(", "));
    Chart.Point point =
        new Chart.Point(
            burns.indexOf(cpuMicros(race)),
            (double) waits.indexOf(waitMs(race)),
            null,
            null,
            List.of(),
            Sentence.plain(List.of(Findings.answer(standing))),
            label,
            interval,
            flags);
    return new Chart.Trace(
        name(race), colour, "#" + anchors.scenario(race.scenario()), List.of(point));
  }

  /** A line for each wait time, which names each run of equal outcomes once. */
  private List<String> changes(Measure measure) {
    List<String> lines = new ArrayList<>();
    for (double wait : waits) {
      List<Race> row = cells.stream().filter(race -> waitMs(race) == wait).toList();
      List<String> outcomes =
          row.stream()
              .map(race -> race.standing(measure).map(Cells::outcome).orElse("no figure"))
              .toList();
      List<String> runs = new ArrayList<>();
      int from = 0;
      for (int to = 1; to <= row.size(); to++) {
        if (to == row.size() || !outcomes.get(to).equals(outcomes.get(from))) {
          String first = burn(row.get(from));
          runs.add(
              outcomes.get(from)
                  + (to - from == 1
                      ? " at " + first
                      : " from " + first + " to " + burn(row.get(to - 1))));
          from = to;
        }
      }
      lines.add("Waiting " + Scale.setting(wait, "ms") + ": " + String.join("; ", runs) + ".");
    }
    return lines;
  }

  private static String name(Race race) {
    return "Wait " + Scale.setting(waitMs(race), "ms") + ", CPU " + burn(race);
  }

  private static String burn(Race race) {
    return Scale.setting(cpuMicros(race), "µs");
  }

  private static double waitMs(Race race) {
    return requireNonNull(race.scenario().cell()).waitMs();
  }

  private static double cpuMicros(Race race) {
    return requireNonNull(race.scenario().cell()).cpuMicros();
  }
}
