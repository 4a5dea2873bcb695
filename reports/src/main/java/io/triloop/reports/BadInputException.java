package io.triloop.reports;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be used. The message is one line that names the file and the cause. */
public final class BadInputException extends IOException {
  private static final long serialVersionUID = 1;

  /** A fault in one file. */
  public BadInputException(Path file, String cause) {
    this(file + ": " + cause);
  }

  /** A fault in how several files go together. */
  public BadInputException(String message) {
    super(message.replaceAll("\\p{Cc}+", " "));
  }
}
