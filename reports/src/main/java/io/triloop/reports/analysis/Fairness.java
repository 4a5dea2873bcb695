package io.triloop.reports.analysis;

import io.triloop.reports.result.Trial;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The audit of one scenario's effective settings.
 *
 * @param settings for each setting that must be equal, each value seen and who reported it
 */
public record Fairness(Map<String, Map<String, Set<String>>> settings) {

  static Fairness of(List<Entrant> entrants) {
    Map<String, Map<String, Set<String>>> settings = new LinkedHashMap<>();
    for (Entrant entrant : entrants) {
      for (Trial trial : entrant.counted()) {
        trial
            .equalSettings()
            .forEach(
                (name, value) ->
                    settings
                        .computeIfAbsent(name, n -> new LinkedHashMap<>())
                        .computeIfAbsent(value, v -> new LinkedHashSet<>())
                        .add(entrant.contender().id()));
      }
    }
    return new Fairness(settings);
  }

  /** The names of the settings that had more than one value. */
  public List<String> mismatches() {
    return settings.entrySet().stream()
        .filter(setting -> setting.getValue().size() > 1)
        .map(Map.Entry::getKey)
        .toList();
  }
}
