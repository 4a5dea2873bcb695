package io.triloop.reports.jmh;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The JVMs and JMH's settings that the rows were measured with. */
final class JmhSetUp {
  private static final int MOST_SHOWN = 20;

  private JmhSetUp() {}

  /** Empty for CSV, which states none. */
  static Optional<Section> of(List<JmhRow> rows) {
    Map<Map<String, String>, List<JmhRow>> setUps =
        rows.stream()
            .filter(row -> !row.environment().isEmpty())
            .collect(
                Collectors.groupingBy(
                    JmhRow::environment, LinkedHashMap::new, Collectors.toList()));
    if (setUps.isEmpty()) {
      return Optional.empty();
    }
    List<Block> blocks = new ArrayList<>();
    setUps.values().stream()
        .limit(MOST_SHOWN)
        .forEach(some -> blocks.add(facts(some, setUps.size() > 1)));
    if (setUps.size() > MOST_SHOWN) {
      blocks.add(
          new Block.Note(
              Words.count(setUps.size() - MOST_SHOWN, "further set-up") + " not shown."));
    }
    return Optional.of(
        Section.of(Section.Kind.SUMMARY, "jmh-set-up", "Evidence", "JMH set-up", "", blocks));
  }

  private static Block facts(List<JmhRow> rows, boolean oneOfSeveral) {
    String files = Words.list(rows.stream().map(JmhRow::source).distinct().toList());
    String names =
        oneOfSeveral ? Words.list(rows.stream().map(JmhRow::shortName).distinct().toList()) : "";
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "Applies to", Words.join(": ", Words.count(rows.size(), "result") + " in " + files, names));
    facts.putAll(rows.getFirst().environment());
    return new Block.Facts(facts);
  }
}
