package io.triloop.bench.process;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One line from a child to its parent. {@link ServerControl} describes the protocol. */
record Message(String kind, Map<String, String> fields) {
  private static final String MARK = "@triloop ";

  static Optional<Message> parse(String line) {
    // Not only at the start: the server may have printed something without ending its line.
    int mark = line.indexOf(MARK);
    if (mark < 0) {
      return Optional.empty();
    }
    String[] parts = line.substring(mark + MARK.length()).split("\t", -1);
    Map<String, String> fields = new LinkedHashMap<>();
    for (int i = 1; i < parts.length; i++) {
      String[] pair = parts[i].split("=", 2);
      fields.put(pair[0], pair.length == 2 ? pair[1] : "");
    }
    return Optional.of(new Message(parts[0], fields));
  }

  String line() {
    StringBuilder line = new StringBuilder(MARK).append(kind);
    fields.forEach(
        (name, value) ->
            line.append('\t')
                .append(name)
                .append('=')
                .append(value.replace('\t', ' ').replace('\n', ' ')));
    return line.toString();
  }

  /** The fields whose names have the prefix, without it. */
  Map<String, String> group(String prefix) {
    Map<String, String> group = new LinkedHashMap<>();
    fields.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            group.put(name.substring(prefix.length()), value);
          }
        });
    return group;
  }
}
