package io.triloop.reports.result;

/**
 * Any further figure of a trial. Trials of one scenario that use one name are compared.
 *
 * @param name as the reader sees it, such as {@code Heap per idle connection}
 * @param unit {@code B} for bytes and {@code ns}, {@code µs}, {@code ms} or {@code s} for time,
 *     which the report scales; anything else is shown as it is
 * @param headline whether it answers the scenario's question, and so stands among the verdicts
 */
public record Metric(String name, double value, String unit, Better better, boolean headline) {

  /** Which way a figure should go. */
  public enum Better {
    LOWER,
    HIGHER,
    NEITHER
  }
}
