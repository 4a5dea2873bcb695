package io.triloop.reports.jmh;

import io.triloop.reports.document.Palette;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One benchmark, in one mode, with one set of parameters.
 *
 * @param source what the report calls the file that it came from
 * @param benchmark the class's full name and the method's
 * @param mode one of {@link #MODES}
 * @param secondary further metrics by their name in JMH 1.37, such as {@link #ALLOCATION}
 * @param environment the JVM and JMH's settings, by name; empty for CSV, which has none
 */
public record JmhRow(
    String source,
    String benchmark,
    String mode,
    int threads,
    Map<String, String> params,
    JmhScore score,
    Map<String, JmhScore> secondary,
    Map<String, String> environment) {

  /** JMH's short names for its modes. */
  public static final List<String> MODES = List.of("thrpt", "avgt", "sample", "ss");

  /** The secondary metric of bytes allocated per operation. */
  public static final String ALLOCATION = "gc.alloc.rate.norm";

  // Before 1.37 these names held a middle dot, which a trip through another encoding has mangled.
  private static final Pattern MARKS =
      Pattern.compile(
          "^·|^[?\\P{ASCII}]{1,4}(?=[a-z]+[.:]|stack$)|^[^:]*[?\\P{ASCII}](?=p\\d\\.\\d+$)");
  private static final Pattern URL_PASSWORD =
      Pattern.compile("(://[^/:@]*:)[^/@]+(?=@)|(?i)((?:password|pwd)=)[^&;]+");

  /** What makes two rows measurements of the same thing. */
  public record Key(String benchmark, String mode, int threads, Map<String, String> params) {}

  public Key key() {
    return new Key(benchmark, mode, threads, params);
  }

  /** Only in throughput mode; every other mode measures time. */
  public boolean higherIsBetter() {
    return mode.equals("thrpt");
  }

  /** The class's full name; empty if the benchmark's name has no dot. */
  public String className() {
    return benchmark.substring(0, Math.max(0, benchmark.lastIndexOf('.')));
  }

  public String method() {
    return benchmark.substring(benchmark.lastIndexOf('.') + 1);
  }

  /** The class's simple name and the method's. */
  public String shortName() {
    return benchmark.substring(className().lastIndexOf('.') + 1);
  }

  /** A secondary metric's name as JMH 1.37 writes it. */
  static String secondaryName(String written) {
    return MARKS.matcher(written).replaceFirst("");
  }

  /** A parameter's value without the password of a URL in it, since reports get published. */
  static String publishable(String value) {
    return URL_PASSWORD.matcher(value).replaceAll("$1$2…");
  }

  /** The one of our runtimes that a parameter names. */
  Optional<String> runtime() {
    return params.values().stream().filter(Palette.RUNTIMES::contains).findFirst();
  }

  String modeName() {
    return switch (mode) {
      case "thrpt" -> "Throughput";
      case "avgt" -> "Average time";
      case "sample" -> "Sampled time";
      default -> "Single-shot time";
    };
  }

  String direction() {
    return (higherIsBetter() ? "higher" : "lower") + " is better";
  }

  static String mode(String written) {
    String mode = written.strip().toLowerCase(Locale.ROOT);
    if (!MODES.contains(mode)) {
      throw new IllegalArgumentException(
          "the mode \"" + written + "\" is none of " + String.join(", ", MODES));
    }
    return mode;
  }
}
