package io.triloop.reports.jmh;

import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.stats.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How the rows of one class and mode stand against each other.
 *
 * <p>Rows are rivals if they differ only in what people compare: the runtime where a parameter
 * names one, else the file where several files have the same benchmark, else the method.
 */
final class Ranking {
  private final Function<JmhRow, String> nameOf;
  private final List<List<JmhRow>> cases;
  private final IdentityHashMap<JmhRow, Integer> caseNumbers = new IdentityHashMap<>();

  Ranking(List<JmhRow> rows) {
    Optional<String> runtimeParam =
        rows.stream()
            .flatMap(row -> row.params().entrySet().stream())
            .filter(param -> Palette.RUNTIMES.contains(param.getValue()))
            .map(Map.Entry::getKey)
            .findFirst();
    Function<JmhRow, Object> caseOf;
    if (runtimeParam.isPresent()) {
      nameOf = row -> row.params().getOrDefault(runtimeParam.get(), row.method());
      caseOf =
          row ->
              List.of(row.method(), without(runtimeParam.get(), row), row.threads(), row.source());
    } else if (repeatsAcrossFiles(rows)) {
      nameOf = JmhRow::source;
      caseOf = JmhRow::key;
    } else {
      nameOf = JmhRow::method;
      caseOf = row -> List.of(row.params(), row.threads());
    }
    cases =
        rows.stream()
            .filter(row -> row.score().value() > 0)
            .collect(Collectors.groupingBy(caseOf, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(rivals -> rivals.size() > 1)
            .map(Ranking::fastestFirst)
            .toList();
    for (int i = 0; i < cases.size(); i++) {
      for (JmhRow row : cases.get(i)) {
        caseNumbers.put(row, i);
      }
    }
  }

  private static Map<String, String> without(String name, JmhRow row) {
    Map<String, String> params = new HashMap<>(row.params());
    params.remove(name);
    return params;
  }

  private static boolean repeatsAcrossFiles(List<JmhRow> rows) {
    Map<JmhRow.Key, String> seenIn = new HashMap<>();
    return rows.stream()
        .anyMatch(
            row -> !seenIn.computeIfAbsent(row.key(), key -> row.source()).equals(row.source()));
  }

  private static List<JmhRow> fastestFirst(List<JmhRow> rivals) {
    return rivals.stream()
        .sorted(Comparator.comparingDouble(row -> slowness(row, rivals.getFirst())))
        .toList();
  }

  /** How many times as long as the other's an operation takes. */
  private static double slowness(JmhRow row, JmhRow other) {
    double ratio = row.score().in(other.score().unit()).value() / other.score().value();
    return row.higherIsBetter() ? 1 / ratio : ratio;
  }

  /** Whether both have an interval, and the two do not meet. */
  private static boolean apart(JmhRow row, JmhRow other) {
    Estimate a = row.score().in(other.score().unit()).estimate();
    Estimate b = other.score().estimate();
    return a.low() > b.high() || a.high() < b.low();
  }

  boolean hasRivals(JmhRow row) {
    return caseNumbers.containsKey(row);
  }

  /** Some rows with rivals side by side, and those that have none at the end. */
  List<JmhRow> byCase(List<JmhRow> rows) {
    return rows.stream()
        .sorted(Comparator.comparingInt(row -> caseNumbers.getOrDefault(row, cases.size())))
        .toList();
  }

  /** A row against the best score among its rivals. */
  Cell cell(JmhRow row) {
    Integer number = caseNumbers.get(row);
    if (number == null) {
      return Cell.NONE;
    }
    JmhRow best = cases.get(number).getFirst();
    if (row.equals(best)) {
      return Cell.number("best");
    }
    return Cell.number(
        (apart(row, best) ? "" : "≈ ") + Numbers.times(slowness(row, best)) + " slower");
  }

  /** Who is fastest, counting only a lead that the intervals bear out. Empty without rivals. */
  List<Sentence> sentences() {
    Map<String, List<JmhRow>> wins = new LinkedHashMap<>();
    List<String> open = new ArrayList<>();
    for (List<JmhRow> rivals : cases) {
      JmhRow best = rivals.getFirst();
      if (rivals.stream().skip(1).allMatch(row -> apart(row, best))) {
        wins.computeIfAbsent(nameOf.apply(best), name -> new ArrayList<>()).add(best);
      } else {
        open.add(nameOf.apply(best));
      }
    }
    List<Sentence> sentences = new ArrayList<>();
    wins.values().stream()
        .sorted(Comparator.comparingInt(won -> -won.size()))
        .forEach(
            won ->
                sentences.add(
                    new Sentence(
                        nameOf.apply(won.getFirst()) + " is fastest",
                        share(won.size()) + ".",
                        won.getFirst().runtime().orElse(""))));
    if (!open.isEmpty()) {
      String best = Set.copyOf(open).size() == 1 ? open.getFirst() + " scores best, but " : "";
      sentences.add(
          Sentence.of(
              "No clear lead",
              share(open.size()) + ": " + best + "the intervals overlap or are missing."));
    }
    return sentences;
  }

  private String share(int some) {
    return cases.size() == 1 ? "" : " in " + some + " of " + Words.count(cases.size(), "case");
  }
}
