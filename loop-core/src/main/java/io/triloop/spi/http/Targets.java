package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes request targets apart. */
final class Targets {
  private Targets() {}

  /** Returns where the host begins if the target is a whole URL, and otherwise -1. */
  static int authorityStart(String target) {
    if (target.regionMatches(true, 0, "http://", 0, 7)) {
      return 7;
    }
    return target.regionMatches(true, 0, "https://", 0, 8) ? 8 : -1;
  }

  static int pathStart(String target) {
    int at = target.startsWith("/") ? -1 : authorityStart(target);
    if (at < 0) {
      return 0;
    }
    while (at < target.length() && target.charAt(at) != '/' && target.charAt(at) != '?') {
      at++;
    }
    return at;
  }

  static @Nullable String authority(String target) {
    int start = authorityStart(target);
    return start < 0 ? null : target.substring(start, pathStart(target));
  }

  static String path(String target) {
    int query = target.indexOf('?');
    String path = target.substring(pathStart(target), query < 0 ? target.length() : query);
    return path.isEmpty() ? "/" : path;
  }

  static List<String> segments(String target) throws Refusal {
    List<String> segments = new ArrayList<>();
    for (String segment : path(target).split("/", -1)) {
      if (!segment.isEmpty()) {
        // Only in a query does a plus stand for a space.
        segments.add(decode(segment.replace("+", "%2B")));
      }
    }
    return List.copyOf(segments);
  }

  /** Returns the first {@code most} values of a query parameter. */
  static List<String> parameter(String target, String name, int most) throws Refusal {
    List<String> values = new ArrayList<>(1);
    for (int from = target.indexOf('?') + 1; from > 0 && values.size() < most; ) {
      int next = target.indexOf('&', from);
      int end = next < 0 ? target.length() : next;
      int equals = target.indexOf('=', from, end);
      if (decode(target.substring(from, equals < 0 ? end : equals)).equals(name)) {
        values.add(equals < 0 ? "" : decode(target.substring(equals + 1, end)));
      }
      from = next + 1;
    }
    return values;
  }

  private static String decode(String text) throws Refusal {
    try {
      return text.indexOf('%') < 0 ? text.replace('+', ' ') : URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw Refusal.malformed("a % in the target must be followed by two hexadecimal digits");
    }
  }
}
