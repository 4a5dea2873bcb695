package io.triloop.reports.jmh;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one class and mode that share a chart.
 *
 * <p>A numeric parameter becomes the x axis. Rows that are too many for one chart are split by
 * their other parameters first, so that what people compare (methods, runtimes and files) stays
 * together longest.
 *
 * @param title what its rows have in common, and the class's other rows do not
 * @param x the parameter along the x axis; null for bars
 * @param traces the rows of each line or bar, by its name
 */
record Facet(String title, @Nullable Dimension x, Map<String, List<JmhRow>> traces) {
  private static final int MOST_LINES = 8;
  private static final int MOST_BARS = 16;
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?([eE]-?\\d{1,2})?");

  /**
   * A way in which rows differ.
   *
   * @param value a row's value, which is empty if it has none
   * @param named whether a label needs the name to make sense of the value
   */
  record Dimension(String name, Function<JmhRow, String> value, boolean named) {
    String label(JmhRow row) {
      String text = value.apply(row);
      return named && !text.isEmpty() ? name + "=" + text : text;
    }

    double number(JmhRow row) {
      return Double.parseDouble(value.apply(row));
    }

    private List<String> values(List<JmhRow> rows) {
      return rows.stream().map(value).distinct().toList();
    }

    private long numbers(List<JmhRow> rows) {
      List<String> present = values(rows).stream().filter(text -> !text.isEmpty()).toList();
      return named && present.stream().allMatch(NUMBER.asMatchPredicate()) ? present.size() : 0;
    }
  }

  static List<Facet> of(List<JmhRow> rows) {
    List<Facet> facets = new ArrayList<>();
    List<Dimension> dimensions = dimensions(rows);
    Dimension x =
        dimensions.stream()
            .filter(d -> d.numbers(rows) > 1)
            .max(Comparator.comparingLong(d -> d.numbers(rows)))
            .orElse(null);
    if (x == null) {
      split("", rows, null, dimensions, facets);
      return facets;
    }
    Map<Boolean, List<JmhRow>> onAxis =
        rows.stream().collect(Collectors.partitioningBy(row -> !x.value.apply(row).isEmpty()));
    split(
        "",
        requireNonNull(onAxis.get(true)),
        x,
        dimensions.stream().filter(d -> !d.equals(x)).toList(),
        facets);
    List<JmhRow> rest = requireNonNull(onAxis.get(false));
    if (!rest.isEmpty()) {
      facets.addAll(of(rest));
    }
    return facets;
  }

  /** In the order in which to split by them. */
  private static List<Dimension> dimensions(List<JmhRow> rows) {
    List<Dimension> settings = new ArrayList<>();
    List<Dimension> runtimes = new ArrayList<>();
    for (String name :
        rows.stream().flatMap(row -> row.params().keySet().stream()).distinct().toList()) {
      Function<JmhRow, String> value = row -> row.params().getOrDefault(name, "");
      boolean isRuntime = rows.stream().map(value).anyMatch(Palette.RUNTIMES::contains);
      (isRuntime ? runtimes : settings).add(new Dimension(name, value, !isRuntime));
    }
    settings.add(new Dimension("threads", row -> String.valueOf(row.threads()), true));
    settings.add(new Dimension("method", JmhRow::method, false));
    settings.addAll(runtimes);
    settings.add(new Dimension("file", JmhRow::source, false));
    return settings;
  }

  private static void split(
      String title,
      List<JmhRow> rows,
      @Nullable Dimension x,
      List<Dimension> dimensions,
      List<Facet> facets) {
    List<Dimension> varying = dimensions.stream().filter(d -> d.values(rows).size() > 1).toList();
    Map<String, List<JmhRow>> traces = traces(rows, x, varying);
    int most = x == null ? MOST_BARS : MOST_LINES;
    Optional<Dimension> by =
        varying.stream().filter(d -> 2 * d.values(rows).size() <= traces.size()).findFirst();
    if (traces.size() > most && by.isPresent()) {
      rows.stream()
          .collect(Collectors.groupingBy(by.get()::label, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (label, some) -> split(Words.join(", ", title, label), some, x, varying, facets));
      return;
    }
    Map<String, List<JmhRow>> chunk = new LinkedHashMap<>();
    for (Map.Entry<String, List<JmhRow>> trace : traces.entrySet()) {
      if (chunk.size() == most) {
        facets.add(new Facet(title, x, chunk));
        chunk = new LinkedHashMap<>();
      }
      chunk.put(trace.getKey(), trace.getValue());
    }
    facets.add(new Facet(title, x, chunk));
  }

  private static Map<String, List<JmhRow>> traces(
      List<JmhRow> rows, @Nullable Dimension x, List<Dimension> varying) {
    List<Dimension> naming =
        varying.stream().sorted(Comparator.comparing(Dimension::named)).toList();
    Map<String, List<JmhRow>> traces = new LinkedHashMap<>();
    Map<List<String>, Integer> repeats = new HashMap<>();
    for (JmhRow row : rows) {
      String label =
          Words.join(", ", naming.stream().map(d -> d.label(row)).toArray(String[]::new));
      String name = label.isEmpty() ? row.method() : label;
      int nth = repeats.merge(List.of(name, x == null ? "" : x.label(row)), 1, Integer::sum);
      traces
          .computeIfAbsent(nth == 1 ? name : name + " (" + nth + ")", n -> new ArrayList<>())
          .add(row);
    }
    return traces;
  }

  List<JmhRow> rows() {
    return traces.values().stream().flatMap(List::stream).toList();
  }
}
