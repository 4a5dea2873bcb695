package io.triloop.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes text so that a crash or a full disk leaves the whole file or none of it. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /**
   * Writes a new file, and the folders above it.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is a file already, which is kept
   */
  public static void create(Path file, String text) throws IOException {
    write(file, text);
  }

  /** Writes a file in place of the one that is there, if any. */
  public static void replace(Path file, String text) throws IOException {
    write(file, text, ATOMIC_MOVE);
  }

  private static void write(Path file, String text, CopyOption... options) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    Files.createDirectories(folder);
    // Not createTempFile, whose owner-only permissions would stay with a file meant for publishing.
    Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, text.getBytes(UTF_8), CREATE_NEW);
      try (FileChannel channel = FileChannel.open(draft, WRITE)) {
        channel.force(true);
      }
      Files.move(draft, file, options);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
