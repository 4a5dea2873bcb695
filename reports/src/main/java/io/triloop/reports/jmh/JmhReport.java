package io.triloop.reports.jmh;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Document;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Section.Kind;
import io.triloop.reports.document.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of JMH results: a section for each class and mode. */
public final class JmhReport {
  private static final int SECTION_ROWS = 120;
  private static final int MOST_SET_UPS = 20;

  private final boolean severalFiles;
  private final boolean hasRuntimes;
  private final List<Section> sections = new ArrayList<>();

  private JmhReport(boolean severalFiles, boolean hasRuntimes) {
    this.hasRuntimes = hasRuntimes;
    this.severalFiles = severalFiles;
  }

  /** Composes it, from the rows of one file or of several. */
  public static Document of(List<JmhRow> rows) {
    List<String> sources = rows.stream().map(JmhRow::source).distinct().toList();
    JmhReport report =
        new JmhReport(
            sources.size() > 1, rows.stream().anyMatch(row -> JmhCharts.runtime(row).isPresent()));
    report.sections.add(overview(rows));
    rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> List.of(row.className(), row.mode(), row.score().baseUnit()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(report::addSuite);
    setUp(rows).ifPresent(report.sections::add);
    List<String> facts =
        new ArrayList<>(
            List.of(Words.count(rows.size(), "result") + " from " + Words.list(sources)));
    for (String name : List.of("JDK", "JMH")) {
      List<String> versions =
          rows.stream()
              .flatMap(row -> Stream.ofNullable(row.environment().get(name)))
              .distinct()
              .toList();
      if (!versions.isEmpty()) {
        facts.add(name + " " + Words.list(versions));
      }
    }
    return new Document("JMH results", facts, report.sections);
  }

  private static Section overview(List<JmhRow> rows) {
    List<String> cautions = new ArrayList<>();
    Map<String, Long> flagged =
        rows.stream()
            .flatMap(row -> flags(row.score()).stream())
            .collect(Collectors.groupingBy(flag -> flag, Collectors.counting()));
    String ofAll = " of " + Words.count(rows.size(), "result");
    Optional.ofNullable(flagged.get("noisy"))
        .ifPresent(
            n ->
                cautions.add(
                    "In "
                        + Numbers.trimmed((double) n)
                        + ofAll
                        + " the error is over 20% of the score. These are flagged noisy."));
    Optional.ofNullable(flagged.get("no interval"))
        .ifPresent(
            n ->
                cautions.add(
                    "For "
                        + Numbers.trimmed((double) n)
                        + ofAll
                        + " JMH gave no interval, which takes at least 3 iterations."));
    Block key =
        new Block.Note(
            "Whiskers and ranges are JMH's 99.9% intervals, and a dot is one iteration. Where two intervals overlap, do not rank the scores by eye.");
    return Section.of(
        Kind.SUMMARY,
        "jmh",
        "Benchmarks",
        "Overview",
        "",
        List.of(new Block.Cautions(cautions), key));
  }

  /** What qualifies a score. */
  public static List<String> flags(JmhScore score) {
    if (score.estimate().known() && !score.estimate().hasInterval()) {
      return List.of("no interval");
    }
    return score.isNoisy() ? List.of("noisy") : List.of();
  }

  private void addSuite(List<JmhRow> rows) {
    List<List<Facet>> parts = new ArrayList<>();
    int size = SECTION_ROWS;
    for (Facet facet : Facet.of(rows)) {
      if (size >= SECTION_ROWS) {
        parts.add(new ArrayList<>());
        size = 0;
      }
      parts.getLast().add(facet);
      size += facet.rows().size();
    }
    for (int i = 0; i < parts.size(); i++) {
      sections.add(section(parts.get(i), parts.size() == 1 ? "" : ", part " + (i + 1)));
    }
  }

  private Section section(List<Facet> facets, String part) {
    List<JmhRow> rows = facets.stream().flatMap(facet -> facet.rows().stream()).toList();
    JmhRow first = rows.getFirst();
    String className = first.className();
    String name =
        className.isEmpty() ? "Benchmarks" : className.substring(className.lastIndexOf('.') + 1);
    String keywords =
        rows.stream()
            .flatMap(
                row -> Stream.of(row.benchmark(), row.source(), Words.pairs(row.params(), "=")))
            .distinct()
            .collect(Collectors.joining(" "));
    String id = "jmh-" + sections.size();
    List<Block> blocks =
        List.of(
            new Block.Charts(
                facets.stream()
                    .flatMap(facet -> JmhCharts.cards(facet, hasRuntimes).stream())
                    .toList()),
            table(rows),
            new Block.Fold(
                id + "-rerun",
                "How to rerun",
                List.of(new Block.Code("With the project's JMH jar", rerun(first)))));
    String title = name + " (" + Words.inSentence(modeName(first)) + part + ")";
    return new Section(
        Kind.SUITE,
        id,
        "Benchmarks",
        title,
        Words.join(": ", className, direction(first)),
        keywords + " " + first.mode(),
        blocks);
  }

  /** Anything in the name that a shell or a regular expression would act on becomes a wildcard. */
  private static String rerun(JmhRow row) {
    String pattern =
        row.className().isEmpty()
            ? ""
            : " '" + row.className().replaceAll("[^\\p{L}\\p{N}_]|^-", ".") + "\\.'";
    return "java -jar benchmarks.jar" + pattern + " -bm " + row.mode() + " -rf json";
  }

  private Block table(List<JmhRow> rows) {
    Map<String, Function<JmhRow, Cell>> columns = new LinkedHashMap<>();
    columns.put(
        "Benchmark", row -> Cell.of(row.method()).withColour(JmhCharts.runtime(row).orElse("")));
    if (rows.stream().anyMatch(row -> !row.params().isEmpty())) {
      columns.put("Parameters", row -> Cell.of(Words.pairs(row.params(), "=")));
    }
    if (severalFiles) {
      columns.put("File", row -> Cell.of(row.source()));
    }
    if (rows.stream().anyMatch(row -> row.threads() != 1)) {
      columns.put("Threads", row -> Cell.number(String.valueOf(row.threads())));
    }
    String unit = rows.getFirst().score().unit();
    columns.put("Score", row -> score(row.score().in(unit)).withFlags(flags(row.score())));
    columns.put("Error", row -> error(row.score()));
    columns.put(
        "Samples",
        row ->
            row.score().samples() == 0
                ? Cell.NONE
                : Cell.number(Numbers.trimmed((double) row.score().samples())));
    if (rows.getFirst().mode().equals("sample")) {
      secondary(columns, rows, "p50", "p0.50", score -> score.in(unit));
      secondary(columns, rows, "p99", "p0.99", score -> score.in(unit));
    }
    secondary(columns, rows, "Allocation", JmhRow.ALLOCATION, score -> score);
    return new Block.Table(
        "",
        List.copyOf(columns.keySet()),
        rows.stream()
            .map(row -> columns.values().stream().map(cell -> cell.apply(row)).toList())
            .toList());
  }

  private static void secondary(
      Map<String, Function<JmhRow, Cell>> columns,
      List<JmhRow> rows,
      String heading,
      String metric,
      UnaryOperator<JmhScore> convert) {
    if (rows.stream().anyMatch(row -> row.secondary().containsKey(metric))) {
      columns.put(
          heading,
          row ->
              Optional.ofNullable(row.secondary().get(metric))
                  .map(convert)
                  .map(JmhReport::score)
                  .orElse(Cell.NONE));
    }
  }

  private static Cell score(JmhScore score) {
    return Cell.number(scale(score).text(score.value()));
  }

  private static Cell error(JmhScore score) {
    double share = score.error() / Math.abs(score.value());
    return Cell.number(Double.isFinite(share) ? "± " + Numbers.percent(share) : Numbers.UNKNOWN);
  }

  private static Optional<Section> setUp(List<JmhRow> rows) {
    Map<Map<String, String>, List<JmhRow>> setUps =
        rows.stream()
            .filter(row -> !row.environment().isEmpty())
            .collect(
                Collectors.groupingBy(
                    JmhRow::environment, LinkedHashMap::new, Collectors.toList()));
    List<Block> blocks = new ArrayList<>();
    setUps.entrySet().stream()
        .limit(MOST_SET_UPS)
        .forEach(
            setUp -> {
              Map<String, String> facts = new LinkedHashMap<>();
              facts.put(
                  "Applies to",
                  Words.count(setUp.getValue().size(), "result")
                      + " in "
                      + Words.list(
                          setUp.getValue().stream().map(JmhRow::source).distinct().toList())
                      + (setUps.size() == 1
                          ? ""
                          : ": "
                              + Words.list(
                                  setUp.getValue().stream()
                                      .map(JmhRow::shortName)
                                      .distinct()
                                      .toList())));
              facts.putAll(setUp.getKey());
              blocks.add(new Block.Facts(facts));
            });
    if (setUps.size() > MOST_SET_UPS) {
      blocks.add(
          new Block.Note(
              Words.count(setUps.size() - MOST_SET_UPS, "further set-up") + " not shown."));
    }
    return setUps.isEmpty()
        ? Optional.empty()
        : Optional.of(Section.of(Kind.SUMMARY, "jmh-set-up", "Evidence", "JMH set-up", "", blocks));
  }

  /** The scale that shows a score in its own unit. */
  public static Scale scale(JmhScore score) {
    return new Scale(score.unit().replace("us/op", "µs/op").replace("ops/us", "ops/µs"), 1);
  }

  static String modeName(JmhRow row) {
    return switch (row.mode()) {
      case "thrpt" -> "Throughput";
      case "avgt" -> "Average time";
      case "sample" -> "Sampled time";
      default -> "Single-shot time";
    };
  }

  static String direction(JmhRow row) {
    return (row.higherIsBetter() ? "higher" : "lower") + " is better";
  }
}
