package io.triloop.bench.compare;

import java.util.List;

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

  List<String> options(int javaVersion) {
    // Generational is the default from 23, and the only kind from 24.
    return this == Z && javaVersion < 23 ? List.of(option, "-XX:+ZGenerational") : List.of(option);
  }
}
