package io.triloop.reports.render;

import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Document;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report's text and tables in GitHub's Markdown, without its charts and raw data. */
public final class Markdown {
  // Whatever could start markup, a link, an entity, a mention or a formula anywhere in a line.
  private static final Pattern INLINE =
      Pattern.compile("[\\\\`*_\\[\\]<>|~&$@#!]|:(?=//)|(?<=www)\\.");
  private static final Pattern LINE_START =
      Pattern.compile("^(\\d*)((?<!\\d)[-+=]|(?<=\\d)[.)](?= ))");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private final StringJoiner out = new StringJoiner("\n\n", "", "\n");

  private Markdown() {}

  /** The summary of a whole report. */
  public static String of(Document document) {
    return "# "
        + text(document.title())
        + "\n\n"
        + line(String.join(" · ", document.facts()))
        + "\n\n"
        + of(document.sections());
  }

  /** Those of some sections that belong in a summary. */
  public static String of(List<Section> sections) {
    Markdown markdown = new Markdown();
    for (Section section : sections) {
      if (section.kind() != Section.Kind.DETAIL) {
        markdown.add("## " + text(section.title()));
        markdown.add(line(section.lead()));
        section.blocks().forEach(markdown::block);
      }
    }
    return markdown.out.toString();
  }

  private void add(String paragraph) {
    if (!paragraph.isEmpty()) {
      out.add(paragraph);
    }
  }

  private void block(Block block) {
    switch (block) {
      case Block.Prose prose -> add(line(prose.text()));
      case Block.Note note -> add(line(note.text()));
      case Block.Cautions cautions -> add(items("> - ", cautions.items()));
      case Block.Bullets bullets -> add(headed(bullets.heading(), items("- ", bullets.items())));
      case Block.Findings findings -> add(named(findings.byTopic(), Sentence::plain));
      case Block.Facts facts -> add(named(facts.byName(), value -> value));
      case Block.Code code ->
          add(
              headed(
                  code.label(),
                  code.text().lines().map(l -> "    " + l).collect(Collectors.joining("\n"))));
      case Block.Table table -> add(headed(table.caption(), table(table)));
      case Block.Verdicts verdicts -> add(verdicts(verdicts));
      case Block.Charts charts -> {}
      case Block.Fold fold -> {}
    }
  }

  private static String headed(String heading, String body) {
    return heading.isEmpty() || body.isEmpty() ? body : strong(text(heading)) + "\n\n" + body;
  }

  private static String items(String marker, List<String> items) {
    return items.stream().map(item -> marker + line(item)).collect(Collectors.joining("\n"));
  }

  private static <T> String named(Map<String, T> entries, Function<T, String> words) {
    return entries.entrySet().stream()
        .map(e -> "- " + strong(text(e.getKey())) + ": " + text(words.apply(e.getValue())))
        .collect(Collectors.joining("\n"));
  }

  private static String table(Block.Table table) {
    if (table.rows().isEmpty()) {
      return "";
    }
    StringJoiner lines = new StringJoiner("\n");
    lines.add(row(table.columns().stream().map(Markdown::text)));
    lines.add(
        row(
            IntStream.range(0, table.columns().size())
                .mapToObj(i -> table.numeric(i) ? "--:" : "---")));
    table.rows().forEach(cells -> lines.add(row(cells.stream().map(Markdown::cell))));
    return lines.toString();
  }

  private static String verdicts(Block.Verdicts verdicts) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        row(
            Stream.concat(
                Stream.of("Scenario", "Measure"),
                verdicts.columns().stream().map(Markdown::cell))));
    lines.add(row(Collections.nCopies(2 + verdicts.columns().size(), "---").stream()));
    for (Block.Verdicts.Group group : verdicts.groups()) {
      for (Block.Verdicts.Row row : group.rows()) {
        List<String> cells = new ArrayList<>(List.of(cell(group.scenario()), cell(row.measure())));
        for (int i = 0; i < row.entries().size(); i++) {
          String column = verdicts.columns().get(i).text();
          cells.add(
              row.entries().get(i).stream()
                  .map(
                      entry ->
                          (entry.contender().equals(column) ? "" : text(entry.contender()) + ": ")
                              + cell(entry.figure()))
                  .collect(Collectors.joining("<br>")));
        }
        lines.add(row(cells.stream()));
      }
    }
    return lines.toString();
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String cell(Cell cell) {
    boolean stressed = cell.tone() == Cell.Tone.GOOD || cell.tone() == Cell.Tone.BAD;
    return Flat.cell(cell, Markdown::text, badge -> stressed ? strong(badge) : badge);
  }

  private static String strong(String escaped) {
    return "**" + escaped.strip() + "**";
  }

  private static String text(String plain) {
    if (plain.isEmpty()) {
      return plain;
    }
    return INLINE.matcher(CONTROL.matcher(plain).replaceAll(" ")).replaceAll("\\\\$0");
  }

  /** Text that begins a line, where more characters have a meaning. */
  private static String line(String plain) {
    return LINE_START.matcher(text(plain).strip()).replaceFirst("$1\\\\$2");
  }
}
