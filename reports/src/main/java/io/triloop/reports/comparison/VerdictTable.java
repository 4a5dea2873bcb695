package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Block.Verdicts;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The table of scenarios by runtime. Each JDK has its own columns; variants share their runtime's.
 */
final class VerdictTable {
  private final Anchors anchors;
  private final Map<Column, List<Contender>> columns = new LinkedHashMap<>();

  private record Column(String runtime, String jdk) {}

  private VerdictTable(Analysis analysis, Anchors anchors) {
    this.anchors = anchors;
    for (Contender contender : analysis.contenders()) {
      if (Entrant.competes(contender)) {
        Column column = new Column(contender.runtime(), requireNonNullElse(contender.jdk(), ""));
        columns.computeIfAbsent(column, c -> new ArrayList<>()).add(contender);
      }
    }
  }

  static Verdicts of(Analysis analysis, Anchors anchors) {
    VerdictTable table = new VerdictTable(analysis, anchors);
    return new Verdicts(table.headings(), analysis.mainRaces().stream().map(table::group).toList());
  }

  private List<Cell> headings() {
    boolean severalJdks = columns.keySet().stream().map(Column::jdk).distinct().count() > 1;
    List<Cell> headings = new ArrayList<>();
    columns.forEach(
        (column, contenders) -> {
          Contender first = contenders.getFirst();
          String jdk =
              severalJdks && first.jdk() != null ? "Java " + column.jdk.split(" ", 2)[0] : "";
          headings.add(
              Cells.contender(first)
                  .withDetail(Words.join(", ", first.style() + " handlers", jdk)));
        });
    return headings;
  }

  private Verdicts.Group group(Race race) {
    List<Verdicts.Row> rows = new ArrayList<>();
    for (Standing standing : race.headlines()) {
      Measure measure = standing.measure();
      Cell name =
          Cell.of(measure.name())
              .withDetail(Words.join(", ", Cells.condition(race, measure), measure.direction()));
      if (standing.withheld() != null && standing.withheld() != Standing.Withheld.TOO_SHORT) {
        name = name.withBadge("no verdict", Cell.Tone.OPEN);
      }
      rows.add(
          row(
              name,
              race,
              entrant ->
                  standing.place(entrant.contender()).map(place -> entry(race, standing, place))));
    }
    if (rows.isEmpty()) {
      rows.add(row(Cell.of("No figure that gets a verdict"), race, entrant -> Optional.empty()));
    }
    List<String> flags = new ArrayList<>();
    if (race.scenario().synthetic()) {
      flags.add("synthetic");
    }
    if (!race.fairness().mismatches().isEmpty()) {
      flags.add("unequal settings");
    }
    return new Verdicts.Group(anchors.link(race.scenario()).withFlags(flags), rows);
  }

  private Verdicts.Row row(
      Cell name, Race race, Function<Entrant, Optional<Verdicts.Entry>> entryOf) {
    List<List<Verdicts.Entry>> entries = new ArrayList<>();
    for (List<Contender> column : columns.values()) {
      entries.add(
          race.entrants().stream()
              .filter(entrant -> column.contains(entrant.contender()))
              .flatMap(entrant -> entryOf.apply(entrant).or(() -> failure(race, entrant)).stream())
              .toList());
    }
    return new Verdicts.Row(name, entries);
  }

  private Verdicts.Entry entry(Race race, Standing standing, Standing.Place place) {
    Contender contender = place.figure().contender();
    Cell cell = Cells.place(place, Cells.scale(standing));
    double share = place.figure().estimate().value() / standing.largest();
    return entry(race, contender, cell, share > 0 ? share : 0);
  }

  private Optional<Verdicts.Entry> failure(Race race, Entrant entrant) {
    return entrant.alwaysFailed()
        ? Optional.of(entry(race, entrant.contender(), Cells.FAILED, 0))
        : Optional.empty();
  }

  private Verdicts.Entry entry(Race race, Contender contender, Cell cell, double share) {
    Cell linked =
        cell.withHref(anchors.toTrials(race.scenario(), contender))
            .withColour(Palette.of(contender.runtime()));
    return new Verdicts.Entry(contender.id(), linked, share);
  }
}
