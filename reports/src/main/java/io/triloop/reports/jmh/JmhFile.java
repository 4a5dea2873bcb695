package io.triloop.reports.jmh;

import io.triloop.reports.BadInputException;
import io.triloop.reports.input.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads what JMH writes with {@code -rf json}, {@code -rf csv} or {@code -rf scsv}. */
public final class JmhFile {
  /** The most benchmarks that one file may hold. */
  public static final int MAX_ROWS = 100_000;

  private JmhFile() {}

  /**
   * Reads a file, telling its format by its content.
   *
   * @param source what the report calls the file
   * @throws BadInputException if it is missing, foreign, cut off, past a limit, or has no benchmark
   */
  public static List<JmhRow> read(Path file, String source) throws IOException {
    boolean json = InputFile.firstCharacter(file) == '[';
    List<JmhRow> rows = json ? JmhJson.read(file, source) : JmhCsv.read(file, source);
    if (rows.isEmpty()) {
      throw new BadInputException(
          file, "holds no benchmark; JMH leaves out those that fail, unless it is given -foe true");
    }
    return rows;
  }

  static void checkCount(Path file, int rows) throws BadInputException {
    if (rows > MAX_ROWS) {
      throw new BadInputException(file, "more benchmarks than the limit of " + MAX_ROWS);
    }
  }
}
