package io.triloop.reports.jmh;

import io.triloop.reports.BadInputException;
import io.triloop.reports.input.InputFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** JMH's CSV, as it writes it in any locale, or as a spreadsheet saves it again. */
final class JmhCsv {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final int HEADER_WITHIN_LINES = 50;
  private static final int MAX_LINES = 1_000_000;
  private static final int LONGEST_PREAMBLE = 1 << 16;
  private static final List<String> REQUIRED = List.of("benchmark", "mode", "score", "unit");
  private static final Pattern SECONDARY = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+:(?!/)");
  private static final Pattern PARAM = Pattern.compile("(?i)param\\s*[:_]\\s*(.+)");

  private JmhCsv() {}

  /** The columns of the header in force. Files joined with cat have several. */
  private record Header(Map<String, Integer> columns, Map<String, Integer> params) {
    static Optional<Header> of(List<String> cells) {
      if (cells.stream().noneMatch(cell -> cell.strip().equalsIgnoreCase("benchmark"))) {
        return Optional.empty();
      }
      Header header = new Header(new HashMap<>(), new LinkedHashMap<>());
      for (int i = 0; i < cells.size(); i++) {
        String cell = cells.get(i).strip();
        Matcher param = PARAM.matcher(cell);
        String name = cell.toLowerCase(Locale.ROOT);
        if (param.matches()) {
          header.params.put(param.group(1), i);
        } else if (!name.isEmpty()) {
          // Before 0.9, JMH called the score the mean.
          header.columns.put(name.contains("error") ? "error" : name.replace("mean", "score"), i);
        }
      }
      return Optional.of(header).filter(h -> h.columns.keySet().containsAll(REQUIRED));
    }

    int width() {
      return 1
          + Stream.concat(columns.values().stream(), params.values().stream())
              .mapToInt(i -> i)
              .max()
              .orElse(0);
    }
  }

  private record Line(long number, Header header, List<String> cells) {
    String get(String column) {
      Integer index = header.columns.get(column);
      return index == null ? "" : cells.get(index).strip();
    }

    /** The benchmark, and then the secondary metric if the line is one. */
    String[] name() {
      String name = get("benchmark");
      return SECONDARY.matcher(name).lookingAt() ? name.split(":", 2) : new String[] {name};
    }

    Map<String, String> params() {
      Map<String, String> params = new LinkedHashMap<>();
      header.params.forEach(
          (name, index) -> params.put(name, JmhRow.publishable(cells.get(index).strip())));
      params.values().removeIf(String::isEmpty);
      return params;
    }
  }

  static List<JmhRow> read(Path file, String source) throws IOException {
    List<Line> lines = lines(file);
    Decimals decimals =
        new Decimals(
            lines.stream().flatMap(line -> Stream.of(line.get("score"), line.get("error"))));
    List<JmhRow> rows = new ArrayList<>();
    // A secondary metric belongs to its benchmark's latest row, or the first if it comes early.
    Map<JmhRow.Key, Map<String, JmhScore>> secondary = new HashMap<>();
    Set<JmhRow.Key> seen = new HashSet<>();
    for (Line line : lines) {
      try {
        String[] name = line.name();
        int threads = (int) Math.max(1, (long) decimals.parse(line.get("threads")));
        JmhRow.Key key =
            new JmhRow.Key(name[0], JmhRow.mode(line.get("mode")), threads, line.params());
        JmhScore score = score(line, decimals);
        if (name.length == 1 && !seen.add(key)) {
          secondary.remove(key);
        }
        Map<String, JmhScore> metrics = secondary.computeIfAbsent(key, k -> new LinkedHashMap<>());
        if (name.length == 2) {
          metrics.put(JmhRow.secondaryName(name[1]), score);
        } else {
          rows.add(
              new JmhRow(
                  source, name[0], key.mode(), threads, key.params(), score, metrics, Map.of()));
        }
      } catch (IllegalArgumentException e) {
        throw new BadInputException(file, "line " + line.number + ": " + e.getMessage());
      }
      JmhFile.checkCount(file, rows.size());
    }
    for (JmhRow.Key key : secondary.keySet()) {
      if (!seen.contains(key)) {
        throw new BadInputException(
            file, key.benchmark() + " has secondary metrics, and no row of its own");
      }
    }
    return rows;
  }

  private static JmhScore score(Line line, Decimals decimals) {
    if (line.get("benchmark").isEmpty()) {
      throw new IllegalArgumentException("the benchmark has no name");
    }
    return new JmhScore(
        decimals.parse(line.get("score")),
        decimals.parse(line.get("error")),
        (long) decimals.parse(line.get("samples")),
        line.get("unit"),
        List.of());
  }

  private static List<Line> lines(Path file) throws IOException {
    List<Line> lines = new ArrayList<>();
    try (BufferedReader reader = InputFile.open(file, InputFile.MAX_MEBIBYTES)) {
      CSVFormat format = detect(file, reader);
      CSVParser parser = CSVParser.parse(reader, format);
      Header header = null;
      for (CSVRecord record : parser) {
        List<String> cells = record.toList();
        Optional<Header> next = Header.of(cells);
        if (next.isPresent()) {
          header = next.get();
        } else if (header != null && isData(cells)) {
          lines.add(line(file, parser.getCurrentLineNumber(), header, cells));
        }
        if (lines.size() > MAX_LINES) {
          throw new BadInputException(file, "more lines than the limit of " + MAX_LINES);
        }
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException cause) {
        throw new BadInputException(file, "cut off, or not valid CSV: " + cause.getMessage());
      }
      throw e;
    }
    return lines;
  }

  private static boolean isData(List<String> cells) {
    return !cells.stream().allMatch(String::isBlank) && !cells.getFirst().startsWith("#");
  }

  private static Line line(Path file, long number, Header header, List<String> cells)
      throws BadInputException {
    int width = header.width();
    if (cells.size() < width || !cells.stream().skip(width).allMatch(String::isBlank)) {
      throw new BadInputException(
          file,
          "line "
              + number
              + " has "
              + cells.size()
              + " fields and the header "
              + width
              + ": it is cut off, or a field that holds the separator needs quotes");
    }
    return new Line(number, header, cells);
  }

  /** The format whose separator splits one of the first lines into JMH's header. */
  private static CSVFormat detect(Path file, BufferedReader reader) throws IOException {
    char[] start = new char[LONGEST_PREAMBLE];
    reader.mark(start.length);
    String text = new String(start, 0, Math.max(0, reader.read(start)));
    reader.reset();
    for (String line : text.lines().limit(HEADER_WITHIN_LINES).toList()) {
      for (String separator : SEPARATORS) {
        List<String> cells = List.of(line.replace("\"", "").split(Pattern.quote(separator), -1));
        if (Header.of(cells).isPresent()) {
          return CSVFormat.DEFAULT
              .builder()
              .setDelimiter(separator)
              .setIgnoreSurroundingSpaces(true)
              .get();
        }
      }
    }
    throw new BadInputException(
        file,
        "neither a Triloop result nor JMH's JSON or CSV in UTF-8 (a CSV has the columns Benchmark, Mode, Score and Unit); run JMH with -rf json");
  }
}
