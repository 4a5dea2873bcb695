package io.triloop.bench.server;

import io.triloop.http.Request;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The numbers that routes take in their query, each with its bound. */
public enum Parameter {
  WAIT("ms", 0, 60_000),
  BLOCK("ms", 0, 10_000),
  SLOWEST("slowest", 0, 60_000),
  DEADLINE("deadline", 0, 60_000),
  BYTES("bytes", 0, 8L << 30),
  ROUNDS("rounds", 0, 1_000_000_000),
  ITERATIONS("iterations", 1, 1_000_000),
  KEYS("keys", 1, 16),
  SHORTEST("ms", 1, 30_000),
  TIMERS("count", 1, 200_000),
  ID("id", 0, Integer.MAX_VALUE);

  private final String key;
  private final long least;
  private final long most;

  Parameter(String key, long least, long most) {
    this.key = key;
    this.least = least;
    this.most = most;
  }

  long in(Request request) {
    return parse(request.query(key));
  }

  Duration millisIn(Request request) {
    return Duration.ofMillis(in(request));
  }

  /** Reads this from a raw request target, for servers that do not use the API. */
  public long inTarget(String target) {
    for (int at = target.indexOf('?') + 1; at > 0; at = target.indexOf('&', at) + 1) {
      if (target.startsWith(key, at) && target.startsWith("=", at + key.length())) {
        int end = target.indexOf('&', at);
        return parse(target.substring(at + key.length() + 1, end < 0 ? target.length() : end));
      }
    }
    return parse(null);
  }

  /** Throws a {@link RouteException} unless the text is a number within the bound. */
  private long parse(@Nullable String text) {
    long value;
    try {
      value = text == null ? -1 : Long.parseLong(text);
    } catch (NumberFormatException e) {
      value = -1;
    }
    if (value < least || value > most) {
      throw new RouteException(
          400, "'" + key + "' must be a whole number from " + least + " to " + most);
    }
    return value;
  }
}
