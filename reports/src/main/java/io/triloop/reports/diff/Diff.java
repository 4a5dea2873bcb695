package io.triloop.reports.diff;

import io.triloop.reports.BadInputException;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Cell.Tone;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Words;
import io.triloop.reports.jmh.JmhFile;
import io.triloop.reports.render.Markdown;
import io.triloop.reports.render.Terminal;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What changed between two results: both Triloop's, or both JMH's.
 *
 * @param notices what weakens the comparison, such as another JDK
 * @param confidence of the changes' intervals
 * @param threshold the share by which a figure may worsen without being a regression
 */
public record Diff(
    List<Change> changes, List<String> notices, double confidence, double threshold) {

  /**
   * Compares two files.
   *
   * @param threshold a share, such as 0.05
   * @throws BadInputException if a file cannot be used, or the two have nothing in common
   */
  public static Diff of(Path before, Path after, double threshold) throws IOException {
    boolean ours = ResultFile.looksLikeOne(before);
    Diff diff;
    if (ours != ResultFile.looksLikeOne(after)) {
      // Reading them first lets a damaged or foreign file be called what it is.
      ResultFile.read(ours ? before : after);
      JmhFile.read(ours ? after : before, "");
      throw new BadInputException(
          (ours ? before : after)
              + " is a Triloop result and "
              + (ours ? after : before)
              + " is JMH's; compare two of one kind");
    } else if (ours) {
      diff = of(ResultFile.read(before), ResultFile.read(after), threshold);
    } else {
      diff = JmhDiff.of(before, after, threshold);
    }
    if (diff.changes.isEmpty()) {
      throw new BadInputException(before + " and " + after + " have no figure in common");
    }
    return diff;
  }

  /** Compares two of Triloop's results. */
  public static Diff of(Result before, Result after, double threshold) {
    return ResultDiff.of(before, after, threshold);
  }

  /** Whether any figure is worse beyond both the noise and the threshold. */
  public boolean hasRegression() {
    return changes.stream().anyMatch(change -> change.kind() == Change.Kind.REGRESSION);
  }

  /** The changes as a table for a terminal, the worst first. */
  public String text() {
    return Terminal.of(List.of(section()));
  }

  /** The same for a pull request. */
  public String markdown() {
    return Markdown.of(List.of(section()));
  }

  private Section section() {
    List<List<Cell>> rows =
        changes.stream().sorted(Comparator.comparing(Change::kind)).map(Diff::row).toList();
    Map<Change.Kind, Long> counts =
        changes.stream()
            .collect(Collectors.groupingBy(Change::kind, TreeMap::new, Collectors.counting()));
    List<String> tally = new ArrayList<>();
    counts.forEach(
        (kind, n) ->
            tally.add(
                switch (kind) {
                  case REGRESSION, IMPROVEMENT -> Words.count(n, kind.words());
                  case WITHIN_THRESHOLD, WITHIN_NOISE -> n + " " + kind.words();
                  case NO_VERDICT -> n + " with no verdict";
                }));
    String summary =
        opening(counts.keySet())
            + String.join(", ", tally)
            + ". The threshold is "
            + Numbers.trimmed(100 * threshold)
            + "%.";
    List<String> columns =
        List.of(
            "Name",
            "Measure",
            "Old",
            "New",
            "Change",
            Numbers.trimmed(100 * confidence) + "% interval",
            "Verdict");
    return Section.of(
        Section.Kind.ANSWER,
        "changes",
        "",
        "Changes",
        "",
        List.of(
            new Block.Table("", columns, rows),
            new Block.Cautions(notices),
            new Block.Prose(summary)));
  }

  private String opening(Set<Change.Kind> kinds) {
    if (kinds.equals(Set.of(Change.Kind.NO_VERDICT))) {
      return "Nothing could be judged: ";
    }
    return hasRegression() ? "" : "No regression: ";
  }

  private static List<Cell> row(Change change) {
    boolean regression = change.kind() == Change.Kind.REGRESSION;
    return List.of(
        Cell.of(change.subject()),
        Cell.of(change.measure()),
        Cell.number(change.before()),
        Cell.number(change.after()),
        change.ratio().known() ? Cell.number(Numbers.change(change.ratio().value())) : Cell.NONE,
        Cell.number(Numbers.changeInterval(change.ratio())),
        (regression ? Cell.judgement("REGRESSION", Tone.BAD) : Cell.of(change.kind().words()))
            .withDetail(change.note()));
  }
}
