package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Whether the contenders ran on equal terms, from the settings that each server reported. */
final class FairnessAudit {
  private final Anchors anchors;
  private final List<List<Cell>> unequal = new ArrayList<>();

  private final Settings equal = new Settings();
  private final Map<Contender, Settings> own = new LinkedHashMap<>();

  /** For each setting, each value that was seen, and in which scenarios. */
  private static final class Settings {
    final Map<String, Map<String, Set<String>>> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    void note(String name, String value, Race race) {
      seen.computeIfAbsent(name, n -> new LinkedHashMap<>())
          .computeIfAbsent(value, v -> new LinkedHashSet<>())
          .add(race.scenario().id());
    }

    /** The value that most scenarios had, and below it the others, with where they applied. */
    Cell cell(String name) {
      Map<String, Set<String>> values = new LinkedHashMap<>(requireNonNull(seen.get(name)));
      String usual =
          Collections.max(
                  values.entrySet(), Comparator.comparingInt(value -> value.getValue().size()))
              .getKey();
      values.remove(usual);
      return Cell.of(usual).withDetail(byValue(values));
    }
  }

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
        List.of(audit.outcome(), audit.equalTable(), audit.ownTable()));
  }

  private void add(Race race) {
    race.fairness().settings().forEach((name, values) -> addEqual(race, name, values));
    for (Entrant entrant : race.entrants()) {
      if (entrant.contender().role() == Contender.Role.SELF_CONTROL) {
        continue;
      }
      for (Trial trial : entrant.counted()) {
        trial
            .ownSettings()
            .forEach(
                (name, value) ->
                    own.computeIfAbsent(entrant.contender(), c -> new Settings())
                        .note(name, value, race));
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
      values.keySet().forEach(value -> equal.note(name, value, race));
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
        equal.seen.isEmpty()
            ? "No server reported settings to compare."
            : "In every scenario, all servers agreed on each setting that they reported.");
  }

  private Block equalTable() {
    List<List<Cell>> rows = new ArrayList<>();
    equal.seen.keySet().forEach(name -> rows.add(List.of(Cell.of(name), equal.cell(name))));
    return new Block.Table("Equal for all", List.of("Setting", "Value"), rows);
  }

  /** A row for each setting and value, which names the contenders that had it. */
  private Block ownTable() {
    Map<String, Map<Cell, List<String>>> holders = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    own.forEach(
        (contender, settings) -> {
          for (String name : settings.seen.keySet()) {
            holders
                .computeIfAbsent(name, n -> new LinkedHashMap<>())
                .computeIfAbsent(settings.cell(name), value -> new ArrayList<>())
                .add(contender.id());
          }
        });
    List<List<Cell>> rows = new ArrayList<>();
    holders.forEach(
        (name, values) ->
            values.forEach(
                (value, ids) ->
                    rows.add(
                        List.of(
                            Cell.of(name),
                            Cell.of(
                                ids.size() == own.size() && ids.size() > 1
                                    ? "all"
                                    : String.join(", ", ids)),
                            value))));
    return new Block.Table("Each model's own", List.of("Setting", "Contenders", "Value"), rows);
  }

  private static String byValue(Map<String, Set<String>> values) {
    return values.entrySet().stream()
        .map(value -> value.getKey() + " (" + Words.list(value.getValue()) + ")")
        .collect(Collectors.joining("; "));
  }
}
