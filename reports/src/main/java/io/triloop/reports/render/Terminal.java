package io.triloop.reports.render;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report's answers as plain text. Our own signs become ASCII, which every terminal shows. */
public final class Terminal {
  private static final int WIDTH = 100;
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");
  private static final Map<String, String> SIGNS =
      Map.of(
          "µ", "u", "×", "x", "≥", ">=", "≤", "<=", "−", "-", "–", "-", "±", "+-", "…", "...", "≈",
          "~");

  private final StringJoiner out = new StringJoiner("\n\n", "", "\n");

  private Terminal() {}

  /** The text of some sections. */
  public static String of(List<Section> sections) {
    Terminal terminal = new Terminal();
    for (Section section : sections) {
      terminal.add(wrap("", Words.join(": ", section.title(), section.lead())));
      // A terminal shows the end of its output, so there the tables come before the conclusions.
      section.blocks().stream()
          .sorted(
              Comparator.comparing(
                  block ->
                      block instanceof Block.Findings
                          || block instanceof Block.Cautions
                          || block instanceof Block.Prose))
          .forEach(terminal::block);
    }
    return terminal.out.toString();
  }

  private void add(String paragraph) {
    if (!paragraph.isEmpty()) {
      out.add(paragraph);
    }
  }

  private void block(Block block) {
    switch (block) {
      case Block.Prose prose -> add(wrap("", prose.text()));
      case Block.Note note -> add(wrap("", note.text()));
      case Block.Cautions cautions -> add(items("Note: ", cautions.items().stream()));
      case Block.Bullets bullets ->
          add(
              bullets.items().isEmpty()
                  ? ""
                  : wrap("", bullets.heading()) + "\n" + items("- ", bullets.items().stream()));
      case Block.Findings findings ->
          add(
              items(
                  "",
                  findings.byTopic().entrySet().stream()
                      .map(e -> e.getKey() + ": " + Sentence.plain(e.getValue()))));
      case Block.Table table -> add(table(table));
      case Block.Verdicts verdicts -> add(verdicts(verdicts));
      default -> {}
    }
  }

  private static String table(Block.Table table) {
    if (table.rows().isEmpty()) {
      return "";
    }
    List<List<String>> rows = new ArrayList<>(List.of(table.columns()));
    table.rows().forEach(row -> rows.add(row.stream().map(Terminal::cell).toList()));
    return String.join(
        "\n",
        align(rows, IntStream.range(0, table.columns().size()).mapToObj(table::numeric).toList()));
  }

  /** A contender to a line, since a column for each would not fit. */
  private static String verdicts(Block.Verdicts verdicts) {
    List<List<String>> rows = new ArrayList<>();
    Map<Integer, String> headings = new HashMap<>();
    for (Block.Verdicts.Group group : verdicts.groups()) {
      for (Block.Verdicts.Row row : group.rows()) {
        headings.put(rows.size(), plain(cell(group.scenario()) + ": " + cell(row.measure())));
        row.entries().stream()
            .flatMap(List::stream)
            .forEach(
                entry -> {
                  Cell figure = entry.figure();
                  rows.add(
                      List.of(
                          "  " + entry.contender(),
                          figure.text(),
                          figure.badge(),
                          Flat.aside(figure)));
                });
      }
    }
    List<String> lines = align(rows, List.of(false, true, false, false));
    return IntStream.range(0, lines.size())
        .mapToObj(i -> Words.join("\n", headings.getOrDefault(i, ""), lines.get(i)))
        .collect(Collectors.joining("\n"));
  }

  private static List<String> align(List<List<String>> texts, List<Boolean> toRight) {
    List<List<String>> rows =
        texts.stream().map(row -> row.stream().map(Terminal::plain).toList()).toList();
    int[] widths = new int[toRight.size()];
    rows.forEach(
        row ->
            Arrays.setAll(widths, i -> Math.min(WIDTH, Math.max(widths[i], row.get(i).length()))));
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(Math.max(0, widths[i] - row.get(i).length()));
        line.add(toRight.get(i) ? padding + row.get(i) : row.get(i) + padding);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private static String cell(Cell cell) {
    return Flat.cell(cell, text -> text, badge -> badge);
  }

  private static String items(String marker, Stream<String> items) {
    return items.map(item -> wrap("  ", marker + item)).collect(Collectors.joining("\n"));
  }

  private static String wrap(String indent, String text) {
    StringBuilder wrapped = new StringBuilder();
    int lineStart = 0;
    for (String word : plain(text).split(" ", -1)) {
      if (wrapped.length() - lineStart + word.length() >= WIDTH && !wrapped.isEmpty()) {
        lineStart = wrapped.append('\n').length();
        wrapped.append(indent);
      } else if (!wrapped.isEmpty()) {
        wrapped.append(' ');
      }
      wrapped.append(word);
    }
    return wrapped.toString();
  }

  private static String plain(String text) {
    String result = CONTROL.matcher(text).replaceAll(" ");
    for (Map.Entry<String, String> sign : SIGNS.entrySet()) {
      result = result.replace(sign.getKey(), sign.getValue());
    }
    return result;
  }
}
