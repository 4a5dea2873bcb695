package io.triloop.fs;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.Errors;
import io.triloop.spi.stream.ByteCollector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The blocking calls behind {@link Fs}, for whichever thread a runtime gives them. */
final class FileCalls {
  /** In place of a position: wherever the channel is, which is all that a pipe or device has. */
  static final long CURRENT = -1;

  /**
   * The most that one system call moves. The JDK copies a heap buffer through a direct one of the
   * same size, and keeps that for the thread's life.
   */
  static final int SLICE = 128 * 1024;

  private FileCalls() {}

  static Bytes readFile(Path path, AbortSignal signal) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      long size = channel.size();
      if (size > ByteCollector.LARGEST) {
        throw new AsyncException(
            "ERR_FS_FILE_TOO_LARGE",
            Errors.name(path) + " has " + size + " bytes, more than 2 GiB: read it as a stream");
      }
      if (size > 0) {
        return read(channel, CURRENT, (int) size);
      }
      // Pipes, devices and /proc report no size.
      ByteCollector all = new ByteCollector(ByteCollector.LARGEST, Errors.name(path));
      Bytes part;
      do {
        part = readSome(channel, 8192);
        all.add(part);
      } while (!part.isEmpty() && !signal.aborted());
      return all.result();
    }
  }

  /** Reads {@code length} bytes, or fewer only at the end of the file. */
  static Bytes read(FileChannel channel, long position, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    for (int done = 0; done < length; done = buffer.position()) {
      buffer.limit(done + Math.min(length - done, SLICE));
      if ((position == CURRENT ? channel.read(buffer) : channel.read(buffer, position + done))
          < 0) {
        break;
      }
    }
    return filledPart(buffer);
  }

  /** As {@link #read}, for a length that may be far more than the file has. */
  static Bytes readAtMost(FileChannel channel, long position, int length) throws IOException {
    if (length <= SLICE) {
      return read(channel, position, length);
    }
    long size = channel.size();
    if (size > 0) {
      return read(channel, position, Math.clamp(size - position, 0, length));
    }
    ByteCollector all = new ByteCollector(length, "the read");
    for (long done = 0; done < length; done += SLICE) {
      Bytes part = read(channel, position + done, (int) Math.min(SLICE, length - done));
      all.add(part);
      if (part.length() < SLICE) {
        break;
      }
    }
    return all.result();
  }

  /** Reads what is there, up to {@code length} bytes, and nothing only at the end. */
  static Bytes readSome(FileChannel channel, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(Math.min(length, SLICE));
    channel.read(buffer);
    return filledPart(buffer);
  }

  private static Bytes filledPart(ByteBuffer buffer) {
    return buffer.position() == buffer.capacity()
        ? RawBytes.wrap(buffer.array(), buffer.arrayOffset(), buffer.position())
        : Bytes.copyOf(buffer.flip());
  }

  static void writeFile(Path path, Bytes data, OpenOption... options) throws IOException {
    try (FileChannel channel = FileChannel.open(path, options)) {
      write(channel, CURRENT, data);
    }
  }

  static void write(FileChannel channel, long position, Bytes data) throws IOException {
    ByteBuffer buffer = data.asByteBuffer();
    for (int done = 0; done < data.length(); ) {
      buffer.limit(done + Math.min(data.length() - done, SLICE));
      done += position == CURRENT ? channel.write(buffer) : channel.write(buffer, position + done);
    }
  }

  static List<String> readdir(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, ATOMIC_MOVE);
  }

  static void copyFile(Path from, Path to) throws IOException {
    // Left alone, the JDK would copy a directory without its contents, and delete a directory, a
    // device or a link that is in the way.
    requireRegular(from);
    Path target = to;
    if (Files.exists(to)) {
      requireRegular(to);
      target = to.toRealPath();
    }
    Files.copy(from, target, REPLACE_EXISTING);
  }

  private static void requireRegular(Path path) throws IOException {
    BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
    if (!found.isRegularFile()) {
      throw new IOException(found.isDirectory() ? "is a directory" : "invalid argument");
    }
  }

  static void removeTree(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
              throws IOException {
            Files.deleteIfExists(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException error) throws IOException {
            return error instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, error);
          }

          @Override
          public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException error)
              throws IOException {
            super.postVisitDirectory(directory, error);
            Files.deleteIfExists(directory);
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
