package io.triloop.reports.jmh;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The table of some rows of one class and mode. It has only the columns that say something. */
final class JmhTable {
  private final List<JmhRow> rows;
  private final Map<String, Function<JmhRow, Cell>> columns = new LinkedHashMap<>();

  private JmhTable(List<JmhRow> rows) {
    this.rows = rows;
  }

  /** The table, and then the file and the parameters that all its rows share. */
  static List<Block> of(List<JmhRow> rows, Ranking ranking, boolean severalFiles) {
    Map<String, String> shared = new LinkedHashMap<>(rows.getFirst().params());
    rows.forEach(row -> shared.entrySet().retainAll(row.params().entrySet()));
    JmhTable table = new JmhTable(ranking.byCase(rows));
    table.addNames(shared.keySet());
    table.addScores(ranking);
    String file =
        severalFiles && !table.columns.containsKey("File")
            ? "from " + rows.getFirst().source()
            : "";
    String alike =
        Words.join(", ", file, shared.isEmpty() ? "" : "with " + Words.pairs(shared, "="));
    return List.of(table.build(), new Block.Note(alike.isEmpty() ? "" : "All " + alike + "."));
  }

  private void addNames(Set<String> shared) {
    String others = rows.stream().anyMatch(row -> row.runtime().isPresent()) ? Palette.NEUTRAL : "";
    columns.put("Benchmark", row -> Cell.of(row.method()).withColour(row.runtime().orElse(others)));
    add(
        "Parameters",
        row -> row.params().size() > shared.size(),
        row -> {
          Map<String, String> own = new LinkedHashMap<>(row.params());
          own.keySet().removeAll(shared);
          return Cell.of(Words.pairs(own, "="));
        });
    add(
        "File",
        row -> !row.source().equals(rows.getFirst().source()),
        row -> Cell.of(row.source()));
    add("Threads", row -> row.threads() != 1, row -> Cell.count(row.threads()));
  }

  private void addScores(Ranking ranking) {
    JmhScore first = rows.getFirst().score();
    columns.put("Score", row -> Cell.number(row.score().in(first.unit()).text()));
    columns.put("Error", row -> error(row.score()));
    add("Against the best", ranking::hasRivals, ranking::cell);
    add(
        "Samples",
        row -> row.score().samples() > 0,
        row -> row.score().samples() > 0 ? Cell.count(row.score().samples()) : Cell.NONE);
    if (rows.getFirst().mode().equals("sample")) {
      addSecondary("p50", "p0.50", first);
      addSecondary("p99", "p0.99", first);
    }
    addSecondary("Allocation", JmhRow.ALLOCATION, first);
  }

  private void addSecondary(String heading, String metric, JmhScore first) {
    add(
        heading,
        row -> row.secondary().containsKey(metric),
        row -> {
          JmhScore score = row.secondary().get(metric);
          return score == null
              ? Cell.NONE
              : Cell.number((score.isComparableTo(first) ? score.in(first.unit()) : score).text());
        });
  }

  private void add(String heading, Predicate<JmhRow> needsIt, Function<JmhRow, Cell> cell) {
    if (rows.stream().anyMatch(needsIt)) {
      columns.put(heading, cell);
    }
  }

  private static Cell error(JmhScore score) {
    double share = score.error() == 0 ? 0 : score.error() / Math.abs(score.value());
    return Double.isFinite(share)
        ? Cell.number("± " + Numbers.percent(share)).withFlags(score.flags())
        : Cell.number(Numbers.UNKNOWN);
  }

  private Block build() {
    return new Block.Table(
        "",
        List.copyOf(columns.keySet()),
        rows.stream()
            .map(row -> columns.values().stream().map(cell -> cell.apply(row)).toList())
            .toList());
  }
}
