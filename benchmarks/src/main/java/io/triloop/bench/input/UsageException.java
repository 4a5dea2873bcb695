package io.triloop.bench.input;

import java.util.Collection;

/** Bad usage or input. The command line prints the message as one line and exits with 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }

  /** "unknown runtime 'x'; choose from: loop, reactor, vthread". */
  public static UsageException unknown(String kind, String given, Collection<String> choices) {
    return new UsageException(
        "unknown " + kind + " '" + given + "'; choose from: " + String.join(", ", choices));
  }
}
