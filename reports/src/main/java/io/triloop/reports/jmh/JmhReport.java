package io.triloop.reports.jmh;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Document;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of JMH results: an overview, and then a section for each class and mode. */
public final class JmhReport {
  private static final int SECTION_ROWS = 120;
  private static final int OVERVIEW_ROWS = 40;
  private static final int OVERVIEW_SENTENCES = 4;
  private static final Pattern SPECIAL = Pattern.compile("[^\\p{L}\\p{N}_]|^-");
  private static final String KEY =
      "Errors and whiskers are JMH's 99.9% intervals, and a dot is one iteration. A case is one set"
          + " of parameters. ≈ marks a difference within the error.";

  private final boolean severalFiles;
  private final boolean hasRuntimes;
  private final List<Section> suites = new ArrayList<>();
  private final List<List<Cell>> overview = new ArrayList<>();

  private JmhReport(boolean severalFiles, boolean hasRuntimes) {
    this.severalFiles = severalFiles;
    this.hasRuntimes = hasRuntimes;
  }

  /** Composes it, from the rows of one file or of several. */
  public static Document of(List<JmhRow> rows) {
    List<String> sources = rows.stream().map(JmhRow::source).distinct().toList();
    JmhReport report =
        new JmhReport(sources.size() > 1, rows.stream().anyMatch(row -> row.runtime().isPresent()));
    rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> List.of(row.className(), row.mode(), row.score().baseUnit()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(report::addSuite);
    List<Section> sections = new ArrayList<>(List.of(report.overview(rows)));
    sections.addAll(report.suites);
    JmhSetUp.of(rows).ifPresent(sections::add);
    return new Document("JMH results", facts(rows, sources), sections);
  }

  private static List<String> facts(List<JmhRow> rows, List<String> sources) {
    List<String> facts = new ArrayList<>();
    facts.add(Words.count(rows.size(), "result") + " from " + Words.list(sources));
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
    return facts;
  }

  private Section overview(List<JmhRow> rows) {
    List<String> cautions = new ArrayList<>();
    flagged(rows, JmhScore.NOISY)
        .ifPresent(
            some ->
                cautions.add(
                    "In "
                        + some
                        + " the error is over 20% of the score. These are flagged noisy."));
    flagged(rows, JmhScore.NO_INTERVAL)
        .ifPresent(
            some ->
                cautions.add(
                    "For " + some + " JMH gave no interval, which takes at least 3 iterations."));
    List<Block> blocks = new ArrayList<>();
    if (overview.size() > 1 && overview.size() <= OVERVIEW_ROWS) {
      blocks.add(new Block.Table("", List.of("Class", "Results", "Who is fastest"), overview));
    }
    blocks.add(new Block.Cautions(cautions));
    blocks.add(new Block.Note(KEY));
    return Section.of(Section.Kind.SUMMARY, "jmh", "Benchmarks", "Overview", "", blocks);
  }

  private static Optional<String> flagged(List<JmhRow> rows, String flag) {
    long count = rows.stream().filter(row -> row.score().flags().contains(flag)).count();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Numbers.trimmed((double) count) + " of " + Words.count(rows.size(), "result"));
  }

  private void addSuite(List<JmhRow> rows) {
    Ranking ranking = new Ranking(rows);
    List<Sentence> outcome = ranking.sentences().stream().limit(OVERVIEW_SENTENCES).toList();
    overview.add(
        List.of(
            Cell.of(title(rows.getFirst(), "")).withHref("#" + nextId()),
            Cell.count(rows.size()),
            Cell.of(outcome.isEmpty() ? "Nothing to compare." : Sentence.plain(outcome))));
    List<List<Facet>> parts = parts(Facet.of(rows));
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.size() == 1 ? "" : ", part " + (i + 1);
      suites.add(section(parts.get(i), part, ranking, i == 0 ? outcome : List.of()));
    }
  }

  /** The page shows a few sections at a time, so none may be huge. */
  private static List<List<Facet>> parts(List<Facet> facets) {
    List<List<Facet>> parts = new ArrayList<>();
    int size = SECTION_ROWS;
    for (Facet facet : facets) {
      if (size >= SECTION_ROWS) {
        parts.add(new ArrayList<>());
        size = 0;
      }
      parts.getLast().add(facet);
      size += facet.rows().size();
    }
    return parts;
  }

  private Section section(
      List<Facet> facets, String part, Ranking ranking, List<Sentence> outcome) {
    List<JmhRow> rows = facets.stream().flatMap(facet -> facet.rows().stream()).toList();
    JmhRow first = rows.getFirst();
    String keywords =
        rows.stream()
            .flatMap(
                row ->
                    Stream.of(
                        row.benchmark(), row.mode(), row.source(), Words.pairs(row.params(), "=")))
            .distinct()
            .collect(Collectors.joining(" "));
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Findings(outcome.isEmpty() ? Map.of() : Map.of("Speed", outcome)));
    blocks.add(
        new Block.Charts(
            facets.stream()
                .flatMap(facet -> JmhCharts.cards(facet, hasRuntimes).stream())
                .toList()));
    blocks.addAll(JmhTable.of(rows, ranking, severalFiles));
    blocks.add(
        new Block.Fold(
            nextId() + "-rerun", "How to rerun", List.of(new Block.Code("Command", rerun(first)))));
    String lead = Words.join(": ", first.className(), first.direction());
    return new Section(
        Section.Kind.SUITE, nextId(), "Benchmarks", title(first, part), lead, keywords, blocks);
  }

  private String nextId() {
    return "jmh-" + (suites.size() + 1);
  }

  private static String title(JmhRow row, String part) {
    String className = row.className();
    String name =
        className.isEmpty() ? "Benchmarks" : className.substring(className.lastIndexOf('.') + 1);
    return name + " (" + Words.inSentence(row.modeName()) + part + ")";
  }

  /** Anything in the name that a shell or a regular expression would act on becomes a wildcard. */
  private static String rerun(JmhRow row) {
    String pattern =
        row.className().isEmpty()
            ? ""
            : " '" + SPECIAL.matcher(row.className()).replaceAll(".") + "\\.'";
    boolean ours = row.className().startsWith("io.triloop.bench.");
    return (ours ? "triloop jmh" : "java -jar benchmarks.jar -rf json")
        + pattern
        + " -bm "
        + row.mode();
  }
}
