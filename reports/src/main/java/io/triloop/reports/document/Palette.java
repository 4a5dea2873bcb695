package io.triloop.reports.document;

import java.util.List;
import java.util.stream.Stream;

/** Names of colours. The style sheet holds their values, for light and for dark pages. */
public final class Palette {
  /** For what is none of the three runtimes. */
  public static final String NEUTRAL = "neutral";

  /** The runtimes that have a colour of their own, under their own name. */
  public static final List<String> RUNTIMES = List.of("loop", "reactor", "vthread");

  private static final List<String> OTHERS = List.of(NEUTRAL, "purple", "sky", "red", "olive");

  private Palette() {}

  /** A runtime's colour. */
  public static String of(String runtime) {
    return RUNTIMES.contains(runtime) ? runtime : NEUTRAL;
  }

  /** The colour of a chart's nth line. Beside the runtimes, it is never one of theirs. */
  public static String nth(int n, boolean besideRuntimes) {
    List<String> colours =
        besideRuntimes ? OTHERS : Stream.concat(RUNTIMES.stream(), OTHERS.stream()).toList();
    return colours.get(n % colours.size());
  }
}
