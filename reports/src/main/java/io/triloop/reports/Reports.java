package io.triloop.reports;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.comparison.ComparisonReport;
import io.triloop.reports.document.Document;
import io.triloop.reports.jmh.JmhFile;
import io.triloop.reports.jmh.JmhReport;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.render.FigureCsv;
import io.triloop.reports.render.Html;
import io.triloop.reports.render.Markdown;
import io.triloop.reports.render.Terminal;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns results into reports: {@code index.html}, {@code summary.md} and {@code results.csv}.
 *
 * <p>Each file is written whole or not at all, in place of an earlier one of its name.
 */
public final class Reports {
  /** The names of the files that a report consists of. */
  public static final List<String> FILES = List.of("index.html", "summary.md", "results.csv");

  private final Path folder;
  private final FigureCsv csv = new FigureCsv();
  private final List<Document> parts = new ArrayList<>();

  private Reports(Path folder) throws IOException {
    this.folder = folder;
  }

  /** Writes the report of one comparison into a folder. */
  public static void write(Result result, Path folder) throws IOException {
    Reports report = new Reports(folder);
    report.add("result.json", result, false);
    report.save();
  }

  /**
   * Writes one report from any number of files, Triloop's or JMH's. JMH files merge into the same
   * charts. Each of Triloop's results keeps sections of its own, since rounds of different runs
   * cannot be paired.
   *
   * @throws BadInputException if a file cannot be used; nothing has been written then
   */
  public static void write(List<Path> files, Path folder) throws IOException {
    if (files.isEmpty()) {
      throw new IllegalArgumentException("a report needs at least one file");
    }
    Map<String, Result> results = new LinkedHashMap<>();
    List<JmhRow> rows = new ArrayList<>();
    for (Map.Entry<Path, String> source : SourceNames.of(files).entrySet()) {
      if (ResultFile.looksLikeOne(source.getKey())) {
        results.put(source.getValue(), ResultFile.read(source.getKey()));
      } else {
        rows.addAll(JmhFile.read(source.getKey(), source.getValue()));
      }
    }
    Reports report = new Reports(folder);
    for (Map.Entry<String, Result> result : results.entrySet()) {
      report.add(result.getKey(), result.getValue(), results.size() > 1);
    }
    if (!rows.isEmpty()) {
      report.add(rows);
    }
    report.save();
  }

  /** The verdicts as plain text for a terminal. */
  public static String verdicts(Result result) {
    return Terminal.of(ComparisonReport.answers(Analysis.of(result)));
  }

  private void add(String source, Result result, boolean oneOfSeveral) throws IOException {
    Analysis analysis = Analysis.of(result);
    csv.add(source, analysis);
    String idPrefix = oneOfSeveral ? "run-" + (parts.size() + 1) + "-" : "";
    Document document = ComparisonReport.of(analysis, idPrefix, this::isInFolder);
    parts.add(oneOfSeveral ? document.labelled(source) : document);
  }

  private void add(List<JmhRow> rows) throws IOException {
    for (JmhRow row : rows) {
      csv.add(row);
    }
    parts.add(JmhReport.of(rows));
  }

  private boolean isInFolder(String name) {
    try {
      Path root = folder.toAbsolutePath().normalize();
      Path file = root.resolve(name).normalize();
      return file.startsWith(root) && Files.isRegularFile(file);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private void save() throws IOException {
    Document document =
        new Document(
            parts.getFirst().title(),
            parts.stream().flatMap(part -> part.facts().stream()).distinct().toList(),
            parts.stream().flatMap(part -> part.sections().stream()).toList());
    List<String> texts = List.of(Html.of(document), Markdown.of(document), csv.text());
    for (int i = 0; i < texts.size(); i++) {
      AtomicFiles.replace(folder.resolve(FILES.get(i)), texts.get(i));
    }
  }
}
