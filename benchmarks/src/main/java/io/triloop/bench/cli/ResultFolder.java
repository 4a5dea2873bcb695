package io.triloop.bench.cli;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Where a command's results go. */
final class ResultFolder {
  private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss");

  private ResultFolder() {}

  /** Returns {@code out}, or without one, a folder named for this moment. */
  static Path choose(@Nullable Path out, String prefix) {
    return out != null
        ? out
        : Path.of("results", prefix + LocalDateTime.now(ZoneId.systemDefault()).format(NAME));
  }
}
