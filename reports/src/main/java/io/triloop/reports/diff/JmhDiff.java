package io.triloop.reports.diff;

import io.triloop.reports.BadInputException;
import io.triloop.reports.document.Words;
import io.triloop.reports.jmh.JmhFile;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.jmh.JmhScore;
import io.triloop.reports.stats.Estimate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares two JMH files on each benchmark's score and its allocation per operation. */
final class JmhDiff {
  /** JMH's own threads allocate a little, which shows as a fraction of a byte per operation. */
  private static final double LEAST_BYTES = 1;

  private JmhDiff() {}

  static Diff of(Path oldFile, Path newFile, double threshold) throws IOException {
    Map<JmhRow.Key, JmhRow> before = read(oldFile);
    Map<JmhRow.Key, JmhRow> after = read(newFile);
    Notices notices = new Notices();
    List<Change> changes = new ArrayList<>();
    for (JmhRow now : after.values()) {
      JmhRow old = before.get(now.key());
      if (old == null) {
        continue;
      }
      notices.compare(environment(old), environment(now));
      String name = name(now.shortName(), now.key());
      changes.add(
          change(name, now.mode(), old.score(), now.score(), now.higherIsBetter(), threshold, 0));
      JmhScore oldBytes = old.secondary().get(JmhRow.ALLOCATION);
      JmhScore newBytes = now.secondary().get(JmhRow.ALLOCATION);
      if (oldBytes != null && newBytes != null) {
        changes.add(change(name, "allocation", oldBytes, newBytes, false, threshold, LEAST_BYTES));
      }
    }
    notices.unmatched(before, after, key -> name(key.benchmark(), key) + " (" + key.mode() + ")");
    return new Diff(changes, notices.lines(), JmhScore.CONFIDENCE, threshold);
  }

  private static Map<JmhRow.Key, JmhRow> read(Path file) throws IOException {
    Map<JmhRow.Key, JmhRow> rows = new LinkedHashMap<>();
    for (JmhRow row : JmhFile.read(file, "")) {
      if (rows.put(row.key(), row) != null) {
        throw new BadInputException(
            file,
            name(row.benchmark(), row.key())
                + " is there twice in mode "
                + row.mode()
                + "; keep the run that should count");
      }
    }
    return rows;
  }

  /** A file that states its environment and no JVM arguments had none. */
  private static Map<String, String> environment(JmhRow row) {
    Map<String, String> facts = new LinkedHashMap<>(row.environment());
    if (facts.containsKey("JDK")) {
      facts.putIfAbsent("JVM arguments", "");
    }
    return facts;
  }

  private static String name(String benchmark, JmhRow.Key key) {
    return Words.join(
        " ",
        benchmark,
        Words.pairs(key.params(), "="),
        key.threads() == 1 ? "" : "threads=" + key.threads());
  }

  private static Change change(
      String name,
      String measure,
      JmhScore old,
      JmhScore written,
      boolean higherIsBetter,
      double threshold,
      double least) {
    if (!old.isComparableTo(written)) {
      return new Change(
          name,
          measure,
          old.text(),
          written.text(),
          Estimate.UNKNOWN,
          Change.Kind.NO_VERDICT,
          "the units differ");
    }
    JmhScore now = written.in(old.unit());
    // The interval of the difference, as a share of the old score. One of logarithms would hide a
    // clear change behind an error as large as its score, which few iterations often give.
    boolean hasRatio = old.value() > least;
    Estimate ratio =
        hasRatio
            ? now.mean()
                .minus(old.mean())
                .interval(JmhScore.CONFIDENCE)
                .map(difference -> Math.max(0, 1 + difference / old.value()))
            : Estimate.UNKNOWN;
    Estimate judged =
        hasRatio ? ratio : Change.relative(old.mean(), now.mean(), JmhScore.CONFIDENCE);
    Change.Kind kind =
        Math.abs(now.value() - old.value()) < least
            ? Change.Kind.WITHIN_NOISE
            : Change.Kind.of(judged, higherIsBetter, threshold);
    String note = judged.known() ? "too few iterations" : "a score is unknown";
    return new Change(
        name,
        measure,
        old.text(),
        now.text(),
        ratio,
        kind,
        kind == Change.Kind.NO_VERDICT ? note : "");
  }
}
