package io.triloop.reports.document;

import io.triloop.reports.stats.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as a reader wants them, the same in every locale. */
public final class Numbers {
  /** What stands for NaN and infinity, which must never look like zero. */
  public static final String UNKNOWN = "unknown";

  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Numbers() {}

  /** Three significant digits, or the whole part if that is longer: 0.0123, 5.20, 108,432. */
  public static String of(double value) {
    double size = Math.abs(value);
    if (!Double.isFinite(value)) {
      return UNKNOWN;
    } else if (size == 0) {
      return "0";
    } else if (size < 1e-5 || size >= 1e15) {
      return String.format(Locale.ROOT, "%.2e", value);
    } else if (size >= 99.95) {
      return grouped(Math.round(value));
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
    return rounded.setScale(rounded.scale() + 3 - rounded.precision()).toPlainString();
  }

  /** A large report has a hundred thousand of these, and a formatter is slow. */
  private static String grouped(long number) {
    StringBuilder digits = new StringBuilder().append(number);
    for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Like {@link #of}, without zeros at the end of a fraction. */
  public static String trimmed(double value) {
    String text = of(value);
    return text.contains(".") && !text.contains("e") ? text.replaceFirst("\\.?0+$", "") : text;
  }

  /** A ratio without its sign of multiplication: 0.57, 1.42, 12.3. */
  public static String ratio(double value) {
    return value >= 0.1 && value < 9.995 ? String.format(Locale.ROOT, "%.2f", value) : of(value);
  }

  /** Such as "1.42×". */
  public static String times(double ratio) {
    return Double.isFinite(ratio) ? ratio(ratio) + "×" : UNKNOWN;
  }

  /** Such as "[1.31, 1.55]", or empty. */
  public static String ratioInterval(Estimate ratio) {
    return ratio.hasInterval() ? "[" + ratio(ratio.low()) + ", " + ratio(ratio.high()) + "]" : "";
  }

  /** A setting with all its digits and no more: 99.99, 20. */
  public static String exact(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** Such as "p99.9". */
  public static String percentile(double percentile) {
    return percentile == 0 ? "minimum" : "p" + exact(percentile);
  }

  /** A share, such as "3.2%". */
  public static String percent(double share) {
    return Math.abs(share) < 1
        ? String.format(Locale.ROOT, "%.1f%%", 100 * share)
        : of(100 * share) + "%";
  }

  /** A share for a sentence, such as "39%". It is rounded down, so that no lead is overstated. */
  public static String wholePercent(double share) {
    return trimmed(Math.floor(100 * share + 1e-6)) + "%";
  }

  /** A ratio as a change, such as "+3.2%". */
  public static String change(double ratio) {
    return Double.isFinite(ratio)
        ? (ratio < 1 ? "−" : "+") + percent(Math.abs(ratio - 1))
        : UNKNOWN;
  }

  /** Such as "−1.0% to +7.5%", or empty. */
  public static String changeInterval(Estimate ratio) {
    return ratio.hasInterval() ? change(ratio.low()) + " to " + change(ratio.high()) : "";
  }
}
