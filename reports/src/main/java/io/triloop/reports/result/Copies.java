package io.triloop.reports.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

final class Copies {
  private Copies() {}

  /** {@link Map#copyOf} would lose the order in which the report shows the entries. */
  static Map<String, String> ordered(Map<String, String> map) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}
