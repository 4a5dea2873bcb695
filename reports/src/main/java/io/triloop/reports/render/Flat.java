package io.triloop.reports.render;

import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Words;
import java.util.function.UnaryOperator;

/** Tables as lines of text, for the renderers that have no layout inside a cell. */
final class Flat {
  private Flat() {}

  /** A cell's detail and its flags. */
  static String aside(Cell cell) {
    return Words.join("; ", cell.detail(), String.join(", ", cell.flags()));
  }

  /**
   * A cell on one line, with {@code escape} applied to its texts and {@code strong} to its badge.
   */
  static String cell(Cell cell, UnaryOperator<String> escape, UnaryOperator<String> strong) {
    String badge = cell.badge().isEmpty() ? "" : strong.apply(escape.apply(cell.badge()));
    String aside = aside(cell);
    return Words.join(
        " ",
        escape.apply(cell.text()),
        badge,
        aside.isEmpty() ? "" : "(" + escape.apply(aside) + ")");
  }
}
