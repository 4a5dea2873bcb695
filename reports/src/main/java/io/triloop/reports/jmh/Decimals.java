package io.triloop.reports.jmh;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The numbers of one CSV file. JMH writes them in its machine's locale, and a spreadsheet may have
 * saved them again in another, so the decimal mark is learned from the numbers themselves.
 */
final class Decimals {
  private static final Pattern SPACING = Pattern.compile("[\\p{Z}'’\\u066C]");
  private static final Pattern UNKNOWN =
      Pattern.compile("(?i)|[+-]?(nan|inf|infinity|∞)|n/a|#n/a|#num!");
  private static final Pattern EITHER_WAY = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final int LONGEST = 400;

  private final Set<Character> marks = new HashSet<>();

  /** Learns from every number of the file. */
  Decimals(Stream<String> numbers) {
    numbers
        .map(Decimals::plain)
        .filter(n -> !EITHER_WAY.matcher(n).matches())
        .forEach(n -> markOf(n).or(() -> markBesideThousands(n)).ifPresent(marks::add));
  }

  double parse(String written) {
    String number = plain(written);
    if (UNKNOWN.matcher(number).matches()) {
      return Double.NaN;
    }
    boolean ambiguous = EITHER_WAY.matcher(number).matches();
    if (ambiguous && marks.size() != 1) {
      throw new IllegalArgumentException(
          "\""
              + written
              + "\" may have a decimal mark or a thousands separator; save the numbers with 4 or more decimals");
    }
    char mark = ambiguous ? marks.iterator().next() : markOf(number).orElse(' ');
    int at = number.lastIndexOf(mark);
    String whole = at < 0 ? number : number.substring(0, at);
    try {
      if (number.length() > LONGEST || !isGroupedByThousands(whole)) {
        throw new NumberFormatException();
      }
      String fraction = at < 0 ? "" : "." + number.substring(at + 1);
      // Unlike parseDouble, BigDecimal reads the digits of every script.
      return new BigDecimal(whole.replace(",", "").replace(".", "") + fraction).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("\"" + written + "\" is not a number", e);
    }
  }

  private static boolean isGroupedByThousands(String whole) {
    return (whole.indexOf(',') < 0 && whole.indexOf('.') < 0)
        || whole.matches("[+-]?\\d{1,3}([.,]\\d{2,3})*[.,]\\d{3}");
  }

  /** The last mark, unless it occurs twice and so separates thousands. */
  private static Optional<Character> markOf(String number) {
    int last = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
    return last >= 0 && number.indexOf(number.charAt(last)) == last
        ? Optional.of(number.charAt(last))
        : Optional.empty();
  }

  /** Where one sign separates thousands, the other must be the decimal mark. */
  private static Optional<Character> markBesideThousands(String number) {
    boolean commas = number.contains(",");
    return commas == number.contains(".") ? Optional.empty() : Optional.of(commas ? '.' : ',');
  }

  private static String plain(String written) {
    return SPACING.matcher(written.strip()).replaceAll("").replace('\u066B', '.').replace('−', '-');
  }
}
