package io.triloop.reports.document;

import java.util.List;

/**
 * A part of a report with its own heading.
 *
 * @param group the heading that it stands under in the table of contents
 * @param lead a sentence under the title; may be empty
 * @param keywords what the page's filter matches, for a {@link Kind#SUITE}
 */
public record Section(
    Kind kind,
    String id,
    String group,
    String title,
    String lead,
    String keywords,
    List<Block> blocks) {

  /** Where a section appears. */
  public enum Kind {
    /** In the page, the Markdown summary and the terminal. */
    ANSWER,
    /** In the page and the Markdown summary. */
    SUMMARY,
    /** In the page alone. */
    DETAIL,
    /** In the summary, and in the page, which filters these and shows a few at a time. */
    SUITE
  }

  /** A section that no filter applies to. */
  public static Section of(
      Kind kind, String id, String group, String title, String lead, List<Block> blocks) {
    return new Section(kind, id, group, title, lead, "", blocks);
  }
}
