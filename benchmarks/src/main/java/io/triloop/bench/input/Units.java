package io.triloop.bench.input;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations and sizes as people write them: {@code 20ms}, {@code 20 ms}, {@code 1.5s}, {@code
 * 4KiB}. Letter case does not matter. A bare number other than 0 is refused.
 */
public final class Units {
  private static final Pattern QUANTITY =
      Pattern.compile("\\h*(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})\\h*(\\p{L}*)\\h*");

  private static final Pattern RATE =
      Pattern.compile(
          "(?i)\\h*(\\d{1,12}(?:[_\\h]\\d{3}){0,3}(?:\\.\\d{1,12})?)\\h*(k?)\\h*"
              + "(?:rps|qps|(?:r|reqs?|requests?)?\\h*(?:/|per\\h)\\h*(\\p{L}+))?\\h*");
  private static final double HIGHEST_RATE = 10_000_000;
  private static final Map<String, Long> NANOS = new HashMap<>();
  private static final Map<String, Long> BYTES = new HashMap<>();

  static {
    define(NANOS, 1, "ns nanosecond nanoseconds");
    define(NANOS, 1_000, "us µs μs micros microsecond microseconds");
    define(NANOS, 1_000_000, "ms msec millis millisecond milliseconds");
    define(NANOS, 1_000_000_000, "s sec secs second seconds");
    define(NANOS, 60_000_000_000L, "m min mins minute minutes");
    define(NANOS, 3_600_000_000_000L, "h hr hour hours");
    define(BYTES, 1, "b byte bytes");
    define(BYTES, 1_000, "kb");
    define(BYTES, 1_000_000, "mb");
    define(BYTES, 1_000_000_000, "gb");
    // A single letter is binary, as in the JVM's -Xmx512m.
    define(BYTES, 1L << 10, "k ki kib");
    define(BYTES, 1L << 20, "m mi mib");
    define(BYTES, 1L << 30, "g gi gib");
  }

  private Units() {}

  /**
   * Parses a duration.
   *
   * @throws UsageException naming the units that are accepted
   */
  public static Duration parseDuration(String text) {
    return Duration.ofNanos(parse(text, NANOS, "duration", "20ms or 1.5s (ns, us, ms, s, min, h)"));
  }

  /**
   * Parses a size into bytes. KB, MB and GB are powers of 1000; KiB, MiB, GiB and k, m, g are
   * powers of 1024.
   *
   * @throws UsageException naming the units that are accepted
   */
  public static long parseSize(String text) {
    return parse(text, BYTES, "size", "200B or 4KiB (B, KB, KiB, MB, MiB, GB, GiB)");
  }

  /**
   * Parses a rate, such as {@code 2000}, {@code 2k/s} or {@code 600 per minute}, into requests a
   * second.
   *
   * @throws UsageException if it is not one, or could be read in two ways
   */
  public static double parseRate(String text) {
    Matcher rate = RATE.matcher(text);
    if (!rate.matches()) {
      throw new UsageException(
          "'" + text + "' is not a rate; write it like 2000/s or 600/min, without commas");
    }
    if (rate.group(1).matches("[1-9]\\d{0,2}\\.\\d{3}") && rate.group(2).isEmpty()) {
      throw new UsageException(
          "'"
              + text
              + "' could have a decimal point or mark thousands; write it without the point");
    }
    Long nanos = NANOS.get(rate.group(3) == null ? "s" : rate.group(3).toLowerCase(Locale.ROOT));
    if (nanos == null) {
      throw new UsageException("'" + text + "' has an unknown unit; choose from: /s, /min, /h");
    }
    double count = Double.parseDouble(rate.group(1).replaceAll("[_\\h]", ""));
    double perSecond = count * (rate.group(2).isEmpty() ? 1 : 1000) * 1e9 / nanos;
    if (perSecond < 1 || perSecond > HIGHEST_RATE) {
      throw new UsageException("'" + text + "' is not from 1 to 10000000 requests a second");
    }
    return perSecond;
  }

  /** The shortest exact text that {@link #parseDuration} reads back, such as {@code 20ms}. */
  public static String formatDuration(Duration duration) {
    return format(duration.toNanos(), 1000, "ns", "us", "ms", "s");
  }

  /** The shortest exact text that {@link #parseSize} reads back, such as {@code 4KiB}. */
  public static String formatSize(long bytes) {
    return format(bytes, 1024, "B", "KiB", "MiB", "GiB");
  }

  private static String format(long amount, int step, String... units) {
    int unit = 0;
    while (unit < units.length - 1 && amount % step == 0) {
      amount /= step;
      unit++;
    }
    return amount + units[unit];
  }

  private static long parse(String text, Map<String, Long> units, String kind, String example) {
    Matcher quantity = QUANTITY.matcher(text);
    if (!quantity.matches()) {
      throw new UsageException("'" + text + "' is not a " + kind + "; write it like " + example);
    }
    BigDecimal number = new BigDecimal(quantity.group(1));
    String unit = quantity.group(2).toLowerCase(Locale.ROOT);
    if (unit.isEmpty() && number.signum() == 0) {
      return 0;
    }
    Long factor = units.get(unit);
    if (factor == null) {
      String problem = unit.isEmpty() ? "needs a unit" : "has an unknown unit";
      throw new UsageException("'" + text + "' " + problem + "; write it like " + example);
    }
    try {
      return number
          .multiply(BigDecimal.valueOf(factor))
          .setScale(0, RoundingMode.HALF_UP)
          .longValueExact();
    } catch (ArithmeticException e) {
      throw new UsageException("'" + text + "' is too large a " + kind, e);
    }
  }

  private static void define(Map<String, Long> units, long factor, String names) {
    Pattern.compile(" ").splitAsStream(names).forEach(name -> units.put(name, factor));
  }
}
