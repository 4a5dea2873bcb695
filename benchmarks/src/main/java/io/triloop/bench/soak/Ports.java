package io.triloop.bench.soak;

import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** Where a {@link SoakServer} listens, from the settings that it has stated. */
record Ports(Map<String, String> settings, SSLContext trust) {
  static final String PREFIX = "port of ";
  static final String HTTP = "http";
  static final String HTTPS = "https";
  static final String TCP = "tcp";

  /** One server, named by its protocol and handler style. */
  record Port(String name, int number) {
    boolean speaks(String protocol) {
      return name.startsWith(protocol + " ");
    }
  }

  List<Port> speaking(String... protocols) {
    return settings.entrySet().stream()
        .filter(setting -> setting.getKey().startsWith(PREFIX))
        .sorted(Map.Entry.comparingByKey())
        .map(s -> new Port(s.getKey().substring(PREFIX.length()), Integer.parseInt(s.getValue())))
        .filter(port -> List.of(protocols).stream().anyMatch(port::speaks))
        .toList();
  }
}
