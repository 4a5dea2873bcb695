package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Whether the contenders ran on equal terms, from the settings that each server reported. */
final class FairnessAudit {
  private final Anchors anchors;
  private final List<List<Cell>> unequal = new ArrayList<>();

  // For each setting or contender: each value that was seen, and in which scenarios.
  private final Map<String, Map<String, Set<String>>> equal = new LinkedHashMap<>();
  private final Map<String, Map<String, Set<String>>> own = new LinkedHashMap<>();

  private FairnessAudit(Anchors anchors) {
    this.anchors = anchors;
  }

  static Section of(Analysis analysis, Anchors anchors) {
    FairnessAudit audit = new FairnessAudit(anchors);
    analysis.races().forEach(audit::add);
    return Section.of(
        Section.Kind.SUMMARY,
        anchors.section("fairness"),
        Evidence.GROUP,
        "Fairness audit",
        "Did the contenders run on equal terms? Each server reported the settings that it really had.",
        List.of(
            audit.outcome(),
            settings("Equal for all", "Setting", audit.equal),
            settings("Each model's own", "Contender", audit.own)));
  }

  private void add(Race race) {
    race.fairness().settings().forEach((name, values) -> addEqual(race, name, values));
    for (Entrant entrant : race.entrants()) {
      for (Trial trial : entrant.counted()) {
        if (!trial.ownSettings().isEmpty()) {
          note(own, entrant.contender().id(), Words.pairs(trial.ownSettings(), " = "), race);
        }
      }
    }
  }

  private void addEqual(Race race, String name, Map<String, Set<String>> values) {
    if (values.size() > 1) {
      unequal.add(
          List.of(
              anchors.link(race.scenario()),
              Cell.of(name).withFlags(List.of("unequal")),
              Cell.of(byValue(values))));
    } else {
      values.keySet().forEach(value -> note(equal, name, value, race));
    }
  }

  private Block outcome() {
    if (!unequal.isEmpty()) {
      return new Block.Table(
          "Settings that should have been equal, and were not",
          List.of("Scenario", "Setting", "Values"),
          unequal);
    }
    return new Block.Prose(
        equal.isEmpty()
            ? "No server reported settings to compare."
            : "In every scenario, all servers agreed on each setting that they reported.");
  }

  private static void note(
      Map<String, Map<String, Set<String>>> seen, String name, String value, Race race) {
    seen.computeIfAbsent(name, n -> new LinkedHashMap<>())
        .computeIfAbsent(value, v -> new LinkedHashSet<>())
        .add(race.scenario().id());
  }

  private static Block settings(
      String caption, String heading, Map<String, Map<String, Set<String>>> seen) {
    List<List<Cell>> rows = new ArrayList<>();
    seen.forEach((name, values) -> rows.add(List.of(Cell.of(name), usualAndOthers(values))));
    return new Block.Table(caption, List.of(heading, "Value"), rows);
  }

  /** The value that most scenarios had, and below it the others, with where they applied. */
  private static Cell usualAndOthers(Map<String, Set<String>> values) {
    String usual =
        Collections.max(
                values.entrySet(), Comparator.comparingInt(value -> value.getValue().size()))
            .getKey();
    Map<String, Set<String>> others = new LinkedHashMap<>(values);
    others.remove(usual);
    return Cell.of(usual).withDetail(others.isEmpty() ? "" : "but " + byValue(others));
  }

  private static String byValue(Map<String, Set<String>> values) {
    return values.entrySet().stream()
        .map(value -> value.getKey() + " (" + Words.list(value.getValue()) + ")")
        .collect(Collectors.joining("; "));
  }
}
