package io.triloop.reports.diff;

import io.triloop.reports.document.Words;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Collects what a reader of a diff must know about the two runs. */
final class Notices {
  private final Set<String> lines = new LinkedHashSet<>();
  private final Set<String> factsNoted = new HashSet<>();

  /** Notes, once, each fact that both runs state and that differs. */
  void compare(Map<String, String> before, Map<String, String> after) {
    before.forEach(
        (name, old) -> {
          String now = after.get(name);
          if (now != null && !now.equals(old) && factsNoted.add(name)) {
            lines.add(
                "The environments differ in "
                    + name
                    + ": "
                    + orNone(old)
                    + ", now "
                    + orNone(now)
                    + ".");
          }
        });
  }

  private static String orNone(String value) {
    return value.isEmpty() ? "none" : value;
  }

  /** Notes what only one of the runs measured. */
  <K> void unmatched(Map<K, ?> before, Map<K, ?> after, Function<K, String> name) {
    only("old", before.keySet().stream().filter(key -> !after.containsKey(key)).map(name).toList());
    only("new", after.keySet().stream().filter(key -> !before.containsKey(key)).map(name).toList());
  }

  private void only(String which, List<String> names) {
    if (!names.isEmpty()) {
      lines.add("Only in the " + which + " result: " + Words.list(names) + ".");
    }
  }

  void add(String line) {
    lines.add(line);
  }

  List<String> lines() {
    return List.copyOf(lines);
  }
}
