package io.triloop.reports.jmh;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** The secondary metrics of sample mode, such as {@code p0.99}, which are latencies. */
final class Percentiles {
  private static final Pattern NAME = Pattern.compile("p[01]\\.\\d{1,9}");

  private Percentiles() {}

  static boolean isName(String metric) {
    return NAME.matcher(metric).matches();
  }

  /** From "99.0" to "p0.99". */
  static String name(String percentile) {
    BigDecimal share =
        BigDecimal.valueOf(Double.parseDouble(percentile)).movePointLeft(2).stripTrailingZeros();
    return "p" + share.setScale(Math.max(2, share.scale())).toPlainString();
  }

  /** From "p0.99" to 99. */
  static double of(String name) {
    return new BigDecimal(name.substring(1)).movePointRight(2).doubleValue();
  }
}
