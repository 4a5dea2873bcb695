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
 * <p>The three take the place of any earlier report in the folder, unless one cannot be written.
 */
public final class Reports {
  private static final String PAGE = "index.html";
  private static final String SUMMARY = "summary.md";
  private static final String FIGURES = "results.csv";

  /** The names of the files that a report consists of. */
  public static final List<String> FILES = List.of(PAGE, SUMMARY, FIGURES);

  private Reports() {}

  /** Writes the report of one comparison into a folder. */
  public static void write(Result result, Path folder) throws IOException {
    write(Map.of("result.json", Analysis.of(result)), List.of(), folder);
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
    Map<String, Analysis> results = new LinkedHashMap<>();
    List<JmhRow> rows = new ArrayList<>();
    for (Map.Entry<Path, String> source : SourceNames.of(files).entrySet()) {
      if (ResultFile.looksLikeOne(source.getKey())) {
        results.put(source.getValue(), Analysis.of(ResultFile.read(source.getKey())));
      } else {
        rows.addAll(JmhFile.read(source.getKey(), source.getValue()));
      }
    }
    write(results, rows, folder);
  }

  private static void write(Map<String, Analysis> results, List<JmhRow> rows, Path folder)
      throws IOException {
    Document document = compose(results, rows, folder);
    AtomicFiles.replace(
        Map.of(
            folder.resolve(PAGE), out -> Html.write(document, out),
            folder.resolve(SUMMARY), out -> out.write(Markdown.of(document)),
            folder.resolve(FIGURES), out -> FigureCsv.write(results, rows, out)));
  }

  /** The verdicts as plain text for a terminal. */
  public static String verdicts(Result result) {
    // A terminal shows the end of its output, so the chief answer goes last.
    return Terminal.of(ComparisonReport.answers(Analysis.of(result)).reversed());
  }

  private static Document compose(Map<String, Analysis> results, List<JmhRow> rows, Path folder) {
    List<Document> parts = new ArrayList<>();
    boolean several = results.size() > 1;
    results.forEach(
        (source, analysis) -> {
          String idPrefix = several ? "run-" + (parts.size() + 1) + "-" : "";
          Document part = ComparisonReport.of(analysis, idPrefix, name -> isIn(folder, name));
          parts.add(several ? part.labelled(source) : part);
        });
    if (!rows.isEmpty()) {
      parts.add(JmhReport.of(rows));
    }
    return new Document(
        parts.getFirst().title(),
        parts.stream().flatMap(part -> part.facts().stream()).distinct().toList(),
        parts.stream().flatMap(part -> part.sections().stream()).toList());
  }

  private static boolean isIn(Path folder, String name) {
    try {
      Path root = folder.toAbsolutePath().normalize();
      Path file = root.resolve(name).normalize();
      return file.startsWith(root) && Files.isRegularFile(file);
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
