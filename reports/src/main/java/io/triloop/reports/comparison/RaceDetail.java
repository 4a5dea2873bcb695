package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.analysis.Steps;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Cell.Tone;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One scenario in full: its charts, its figures, and the raw trials behind them. */
final class RaceDetail {
  private final Race race;
  private final Anchors anchors;
  private final String command;

  private RaceDetail(Race race, Anchors anchors, Run run) {
    this.race = race;
    this.anchors = anchors;
    this.command = requireNonNullElse(race.scenario().command(), run.command());
  }

  static List<Block> of(Race race, Anchors anchors, Run run) {
    return new RaceDetail(race, anchors, run).blocks();
  }

  private List<Block> blocks() {
    Scenario scenario = race.scenario();
    List<Block> blocks = new ArrayList<>();
    Map<String, List<Sentence>> answers = new LinkedHashMap<>();
    race.headlines().stream()
        .filter(standing -> standing.withheld() != Standing.Withheld.TOO_SHORT)
        .forEach(
            standing -> answers.put(standing.measure().name(), List.of(Findings.answer(standing))));
    blocks.add(new Block.Findings(answers));
    List<String> cautions = new ArrayList<>();
    if (scenario.synthetic()) {
      cautions.add("Synthetic: real clients do not send this kind of load.");
    }
    if (!race.fairness().mismatches().isEmpty()) {
      cautions.add("Unequal settings: " + Words.list(race.fairness().mismatches()) + ".");
    }
    race.entrants().stream()
        .filter(entrant -> !entrant.failed().isEmpty())
        .map(RaceDetail::failure)
        .forEach(cautions::add);
    blocks.add(new Block.Cautions(cautions));
    blocks.add(new Block.Note(String.join(" ", scenario.notes())));
    blocks.add(new Block.Note(Cells.parameters(scenario)));
    blocks.add(RaceCharts.of(race, anchors));
    String id = anchors.scenario(scenario);
    blocks.add(
        new Block.Fold(id + "-figures", "All figures, with 95% intervals", List.of(figures())));
    blocks.add(
        new Block.Fold(
            id + "-trials",
            "Raw trials, and how to rerun them",
            race.entrants().stream().<Block>map(this::trials).toList()));
    return blocks;
  }

  private static String failure(Entrant entrant) {
    Trial first = entrant.failed().getFirst();
    Trial.Failure failure = first.failure();
    String why =
        failure != null
            ? failure.reason()
            : Words.list(
                first.checks().stream()
                    .filter(check -> !check.passed())
                    .map(check -> "the check \"" + check.name() + "\" (" + check.detail() + ")")
                    .toList());
    return entrant.contender().id()
        + " failed "
        + Words.count(entrant.failed().size(), "trial")
        + ": "
        + why;
  }

  private Block figures() {
    List<String> columns = new ArrayList<>(List.of("Measure"));
    race.entrants().forEach(entrant -> columns.add(entrant.contender().id()));
    List<List<Cell>> rows = new ArrayList<>();
    for (Standing standing : race.standings()) {
      List<Cell> row = new ArrayList<>();
      row.add(
          Cell.of(standing.measure().name()).withDetail(Cells.condition(race, standing.measure())));
      for (Entrant entrant : race.entrants()) {
        Cell cell =
            entrant
                .figure(standing.measure())
                .map(figure -> Cells.figure(figure, Cells.scale(standing)))
                .orElse(entrant.alwaysFailed() ? Cells.FAILED : Cell.NONE);
        row.add(
            cell.equals(Cell.NONE)
                ? cell
                : cell.withHref(anchors.toTrials(race.scenario(), entrant.contender())));
      }
      rows.add(row);
    }
    return new Block.Table("", columns, rows);
  }

  private Block.Fold trials(Entrant entrant) {
    List<Block> blocks = new ArrayList<>();
    for (Trial trial : entrant.trials()) {
      Trial.Failure failure = trial.failure();
      if (failure != null) {
        blocks.add(new Block.Cautions(List.of(round(trial) + " failed: " + failure.reason())));
        if (!failure.log().isBlank()) {
          blocks.add(new Block.Code("Its log", failure.log()));
        }
      }
    }
    blocks.add(
        new Block.Table(
            "Figures by round",
            List.of("Measure", "Rounds", "Values"),
            entrant.figures().values().stream().map(RaceDetail::byRound).toList()));
    blocks.add(steps(entrant));
    blocks.add(checks(entrant));
    blocks.add(new Block.Code("Rerun", command));
    int failed = entrant.failed().size();
    String summary =
        entrant.contender().id()
            + ": "
            + Words.count(entrant.trials().size(), "trial")
            + (failed > 0 ? ", " + failed + " failed" : "");
    return new Block.Fold(anchors.trials(race.scenario(), entrant.contender()), summary, blocks);
  }

  private static List<Cell> byRound(Figure figure) {
    Scale scale = Scale.of(figure.measure().unit(), figure.estimate().value());
    return List.of(
        Cell.of(figure.measure().name()).withFlags(figure.flags()),
        Cell.of(
            figure.rounds().keySet().stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", "))),
        Cell.of(
            figure.rounds().values().stream().map(scale::text).collect(Collectors.joining(" · "))));
  }

  private static Block steps(Entrant entrant) {
    List<List<Cell>> rows = new ArrayList<>();
    entrant.trials().forEach(trial -> trial.steps().forEach(step -> rows.add(step(trial, step))));
    return new Block.Table(
        "Load steps",
        List.of(
            "Step",
            "Offered req/s",
            "Achieved req/s",
            "Failed",
            "p50",
            "p99",
            "Max",
            "Server CPUs",
            "Generator CPU",
            "Backend CPU",
            "Send lag p99"),
        rows);
  }

  private static List<Cell> step(Trial trial, Step step) {
    String kind =
        switch (step.kind()) {
          case PEAK -> "closed loop";
          case CURVE -> "open loop";
          case COMMON -> "common rate";
        };
    List<Cell> row = new ArrayList<>();
    row.add(
        Cell.of(round(trial) + ", " + kind)
            .withDetail(
                Scale.show(step.seconds(), "s")
                    + ", "
                    + Words.count(step.connections(), "connection"))
            .withFlags(step.flags()));
    row.add(
        step.kind() == Step.Kind.PEAK
            ? Cell.NONE
            : Cell.number(Numbers.trimmed(step.offeredRate())));
    row.add(Cell.number(Numbers.of(step.achievedRate())));
    row.add(Cell.count(step.failed()));
    Optional<Histogram> latency = Steps.latency(step);
    for (double percentile : new double[] {50, 99, 100}) {
      row.add(
          latency
              .map(h -> Cell.number(Scale.show(Steps.millis(h, percentile), "ms")))
              .orElse(Cell.NONE));
    }
    row.add(optional(step.serverCpuSeconds(), cpu -> Numbers.ratio(cpu / step.seconds())));
    row.add(optional(step.generatorCpu(), Numbers::percent));
    row.add(optional(step.backendCpu(), Numbers::percent));
    row.add(optional(step.sendLagP99Ms(), lag -> Scale.show(lag, "ms")));
    return row;
  }

  private static Cell optional(@Nullable Double value, Function<Double, String> text) {
    return value == null ? Cell.NONE : Cell.number(text.apply(value));
  }

  private static Block checks(Entrant entrant) {
    List<List<Cell>> rows = new ArrayList<>();
    for (Trial trial : entrant.trials()) {
      for (Trial.Check check : trial.checks()) {
        Cell outcome = check.passed() ? Cell.of("passed") : Cell.judgement("failed", Tone.BAD);
        rows.add(
            List.of(
                Cell.of(round(trial)), Cell.of(check.name()), outcome, Cell.of(check.detail())));
      }
    }
    return new Block.Table("Checks", List.of("Trial", "Check", "Outcome", "Evidence"), rows);
  }

  private static String round(Trial trial) {
    return trial.profile() == null ? "Round " + trial.round() : "Profiled run";
  }
}
