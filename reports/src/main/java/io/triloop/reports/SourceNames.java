package io.triloop.reports;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a report calls its input files. It gets published, so it shows as little of a path as it
 * can.
 */
final class SourceNames {
  private SourceNames() {}

  /** For each distinct file, the shortest end of its path that no other file has. */
  static Map<Path, String> of(List<Path> files) {
    Map<Path, Path> distinct = new LinkedHashMap<>();
    files.forEach(file -> distinct.putIfAbsent(file.toAbsolutePath().normalize(), file));
    Map<Path, String> names = new LinkedHashMap<>();
    distinct.forEach((full, given) -> names.put(given, shortest(full, distinct.keySet())));
    return names;
  }

  private static String shortest(Path file, Set<Path> all) {
    for (int from = file.getNameCount() - 1; from > 0; from--) {
      Path end = file.subpath(from, file.getNameCount());
      if (all.stream().filter(other -> other.endsWith(end)).count() == 1) {
        return end.toString();
      }
    }
    return requireNonNull(file.getRoot()).relativize(file).toString();
  }
}
