package io.triloop.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Writes text so that a crash or a full disk leaves the whole file or none of it. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** The text of a file, which may be too large to hold at once. */
  public interface Text {
    /** Writes all of it, and leaves the writer open. */
    void writeTo(Writer out) throws IOException;
  }

  /**
   * Writes a new file, and the folders above it.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is a file already, which is kept
   */
  public static void create(Path file, Text text) throws IOException {
    write(Map.of(file, text));
  }

  /** Writes files in place of any that are there. None is replaced until all are on the disk. */
  public static void replace(Map<Path, Text> files) throws IOException {
    write(files, ATOMIC_MOVE);
  }

  private static void write(Map<Path, Text> files, CopyOption... options) throws IOException {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    try {
      for (Map.Entry<Path, Text> file : files.entrySet()) {
        Path folder = requireNonNull(file.getKey().toAbsolutePath().getParent());
        Files.createDirectories(folder);
        // Not createTempFile, whose owner-only permissions would stay with a published file.
        Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
        drafts.put(draft, file.getKey());
        writeDraft(draft, file.getValue());
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        Files.move(draft.getKey(), draft.getValue(), options);
      }
    } finally {
      for (Path draft : drafts.keySet()) {
        Files.deleteIfExists(draft);
      }
    }
  }

  private static void writeDraft(Path draft, Text text) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE);
        Writer out =
            new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8))) {
      text.writeTo(out);
      out.flush();
      channel.force(true);
    }
  }
}
