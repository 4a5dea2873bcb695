package io.triloop.bench.compare;

import io.triloop.bench.input.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The garbage collectors that servers can run with. */
public enum Collector {
  SERIAL("-XX:+UseSerialGC"),
  PARALLEL("-XX:+UseParallelGC"),
  G1("-XX:+UseG1GC"),
  Z("-XX:+UseZGC"),
  SHENANDOAH("-XX:+UseShenandoahGC");

  private final String option;

  Collector(String option) {
    this.option = option;
  }

  /**
   * The collector of a name, in any letter case and with or without {@code GC} after it.
   *
   * @throws UsageException naming the choices
   */
  public static Collector named(String name) {
    List<String> names =
        Stream.of(values()).map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(name.toLowerCase(Locale.ROOT).replaceFirst("gc$", ""));
    if (index < 0) {
      throw UsageException.unknown("collector", name, names);
    }
    return values()[index];
  }

  List<String> options(int javaVersion) {
    // Generational is the default from 23, and the only kind from 24.
    return this == Z && javaVersion < 23 ? List.of(option, "-XX:+ZGenerational") : List.of(option);
  }
}
