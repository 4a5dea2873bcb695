package io.triloop.reports.document;

import java.util.List;
import java.util.Map;

/** A piece of a section. All text in it is plain, and each renderer escapes it. */
public sealed interface Block {
  /** A paragraph. */
  record Prose(String text) implements Block {}

  /** Small print. */
  record Note(String text) implements Block {}

  /** What a reader must know before trusting the figures. */
  record Cautions(List<String> items) implements Block {}

  /** A list, under a heading that may be empty. */
  record Bullets(String heading, List<String> items) implements Block {}

  /** Sentences that answer the report's question, by topic. */
  record Findings(Map<String, List<Sentence>> byTopic) implements Block {}

  /** Names and values. */
  record Facts(Map<String, String> byName) implements Block {}

  /** Text to be read or copied exactly: a command or a log. */
  record Code(String label, String text) implements Block {}

  /** Charts side by side. Each inner list is one card, which shows one chart at a time. */
  record Charts(List<List<Chart>> cards) implements Block {}

  /** Detail that is closed until asked for, and only in the page. */
  record Fold(String id, String summary, List<Block> blocks) implements Block {}

  /** A table whose first column names the rows. The caption may be empty. */
  record Table(String caption, List<String> columns, List<List<Cell>> rows) implements Block {
    /** Whether a column holds figures, and so is aligned to the right. */
    public boolean numeric(int column) {
      return rows.stream().anyMatch(row -> row.get(column).numeric());
    }
  }

  /** The table of verdicts: a column for each runtime, and a row for each scenario and measure. */
  record Verdicts(List<Cell> columns, List<Group> groups) implements Block {
    /** One scenario's rows. */
    public record Group(Cell scenario, List<Row> rows) {}

    /**
     * One measure.
     *
     * @param entries for each column, the contenders of that runtime that ran
     */
    public record Row(Cell measure, List<List<Entry>> entries) {}

    /**
     * One contender's figure.
     *
     * @param share the length of its bar, from 0 to 1
     */
    public record Entry(String contender, Cell figure, double share) {}
  }
}
