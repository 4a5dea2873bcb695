package io.triloop.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.stream.ReadStream;
import io.triloop.stream.WriteStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Files. Each call takes one trip to where the runtime does blocking work. Its {@code Sync} form
 * runs on the caller's thread instead, and so stalls an event loop.
 *
 * <p>An abort removes a call that is still queued. One that has begun is left to end, so that an
 * abort never leaves half a file.
 */
public final class Fs {
  private static final OpenOption[] REPLACING = {WRITE, CREATE, TRUNCATE_EXISTING};
  private static final OpenOption[] APPENDING = {WRITE, CREATE, APPEND};

  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Fs(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Reads a whole file, of less than 2 GiB. */
  public Promise<Bytes> readFile(Path path) {
    return readFile(path, AbortSignal.NEVER);
  }

  /** As {@link #readFile(Path)}, with a signal. */
  public Promise<Bytes> readFile(Path path, AbortSignal signal) {
    return reading(path, signal).offload(runtime, signal);
  }

  /** As {@link #readFile(Path)}, on this thread. */
  public Bytes readFileSync(Path path) {
    return reading(path, AbortSignal.NEVER).sync();
  }

  private static FileJob<Bytes> reading(Path path, AbortSignal signal) {
    return new FileJob<>("readFile", path, () -> FileCalls.readFile(path, signal));
  }

  /** Creates a file, or replaces what it holds. */
  public Promise<@Nullable Void> writeFile(Path path, Bytes data) {
    return writeFile(path, data, AbortSignal.NEVER);
  }

  /** As {@link #writeFile(Path, Bytes)}, with a signal. */
  public Promise<@Nullable Void> writeFile(Path path, Bytes data, AbortSignal signal) {
    return writing("writeFile", path, data, REPLACING).offload(runtime, signal);
  }

  /** As {@link #writeFile(Path, Bytes)}, on this thread. */
  public void writeFileSync(Path path, Bytes data) {
    writing("writeFile", path, data, REPLACING).sync();
  }

  /** Adds to the end of a file, which is created if need be. */
  public Promise<@Nullable Void> appendFile(Path path, Bytes data) {
    return appendFile(path, data, AbortSignal.NEVER);
  }

  /** As {@link #appendFile(Path, Bytes)}, with a signal. */
  public Promise<@Nullable Void> appendFile(Path path, Bytes data, AbortSignal signal) {
    return writing("appendFile", path, data, APPENDING).offload(runtime, signal);
  }

  /** As {@link #appendFile(Path, Bytes)}, on this thread. */
  public void appendFileSync(Path path, Bytes data) {
    writing("appendFile", path, data, APPENDING).sync();
  }

  private static FileJob<@Nullable Void> writing(
      String action, Path path, Bytes data, OpenOption[] options) {
    // Checked first, or the file would be emptied before the mistake showed.
    Objects.requireNonNull(data, "data");
    return FileJob.of(action, path, () -> FileCalls.writeFile(path, data, options));
  }

  /** Opens a file as {@link FileChannel#open} does: with no options, for reading. */
  public Promise<FileHandle> open(Path path, OpenOption... options) {
    return open(path, AbortSignal.NEVER, options);
  }

  /** As {@link #open(Path, OpenOption...)}. A file that opens after the abort is closed. */
  public Promise<FileHandle> open(Path path, AbortSignal signal, OpenOption... options) {
    return runtime
        .work(Lane.BLOCKING, "open", signal, opening(path, options), Errors::closeQuietly)
        .then(channel -> FileHandle.of(runtime, path, channel));
  }

  /** As {@link #open(Path, OpenOption...)}, on this thread. */
  public FileHandle openSync(Path path, OpenOption... options) {
    return FileHandle.of(runtime, path, opening(path, options).sync());
  }

  private static FileJob<FileChannel> opening(Path path, OpenOption[] options) {
    return new FileJob<>("open", path, () -> FileChannel.open(path, options));
  }

  /** Describes a file. With {@code NOFOLLOW_LINKS} this is Node's {@code lstat}. */
  public Promise<BasicFileAttributes> stat(Path path, LinkOption... options) {
    return describing(path, options).offload(runtime);
  }

  /** As {@link #stat}, on this thread. */
  public BasicFileAttributes statSync(Path path, LinkOption... options) {
    return describing(path, options).sync();
  }

  private static FileJob<BasicFileAttributes> describing(Path path, LinkOption[] options) {
    return new FileJob<>(
        "stat", path, () -> Files.readAttributes(path, BasicFileAttributes.class, options));
  }

  /** Fulfils with the absolute path of an existing file, free of links and dot segments. */
  public Promise<Path> realpath(Path path) {
    return new FileJob<>("realpath", path, path::toRealPath).offload(runtime);
  }

  /** As {@link #realpath}, on this thread. */
  public Path realpathSync(Path path) {
    return new FileJob<>("realpath", path, path::toRealPath).sync();
  }

  /** Lists the names in a directory, sorted. */
  public Promise<List<String>> readdir(Path directory) {
    return listing(directory).offload(runtime);
  }

  /** As {@link #readdir}, on this thread. */
  public List<String> readdirSync(Path directory) {
    return listing(directory).sync();
  }

  private static FileJob<List<String>> listing(Path directory) {
    return new FileJob<>("readdir", directory, () -> FileCalls.readdir(directory));
  }

  /** Makes one directory, which must not exist. */
  public Promise<@Nullable Void> mkdir(Path path) {
    return FileJob.of("mkdir", path, () -> Files.createDirectory(path)).offload(runtime);
  }

  /** As {@link #mkdir}, on this thread. */
  public void mkdirSync(Path path) {
    FileJob.of("mkdir", path, () -> Files.createDirectory(path)).sync();
  }

  /** Makes a directory and its parents, as far as they are missing. */
  public Promise<@Nullable Void> mkdirRecursive(Path path) {
    return FileJob.of("mkdir", path, () -> Files.createDirectories(path)).offload(runtime);
  }

  /** As {@link #mkdirRecursive}, on this thread. */
  public void mkdirRecursiveSync(Path path) {
    FileJob.of("mkdir", path, () -> Files.createDirectories(path)).sync();
  }

  /** Renames atomically, replacing a file at {@code to}. Across file systems: {@code EXDEV}. */
  public Promise<@Nullable Void> rename(Path from, Path to) {
    return FileJob.of("rename", both(from, to), () -> FileCalls.rename(from, to)).offload(runtime);
  }

  /** As {@link #rename}, on this thread. */
  public void renameSync(Path from, Path to) {
    FileJob.of("rename", both(from, to), () -> FileCalls.rename(from, to)).sync();
  }

  /** Copies a regular file and its permissions, replacing a file at {@code to}. */
  public Promise<@Nullable Void> copyFile(Path from, Path to) {
    return copyFile(from, to, AbortSignal.NEVER);
  }

  /** As {@link #copyFile(Path, Path)}, with a signal. */
  public Promise<@Nullable Void> copyFile(Path from, Path to, AbortSignal signal) {
    return copying(from, to).offload(runtime, signal);
  }

  /** As {@link #copyFile(Path, Path)}, on this thread. */
  public void copyFileSync(Path from, Path to) {
    copying(from, to).sync();
  }

  private static FileJob<@Nullable Void> copying(Path from, Path to) {
    return FileJob.of("copyFile", both(from, to), () -> FileCalls.copyFile(from, to));
  }

  private static String both(Path from, Path to) {
    return from + "' -> '" + to;
  }

  /** Removes a file, a link or an empty directory, which must exist. */
  public Promise<@Nullable Void> rm(Path path) {
    return FileJob.of("rm", path, () -> Files.delete(path)).offload(runtime);
  }

  /** As {@link #rm}, on this thread. */
  public void rmSync(Path path) {
    FileJob.of("rm", path, () -> Files.delete(path)).sync();
  }

  /** Removes whatever is at {@code path} and beneath it, if anything. It follows no link. */
  public Promise<@Nullable Void> rmRecursive(Path path) {
    return removingTree(path).offload(runtime);
  }

  /** As {@link #rmRecursive}, on this thread. */
  public void rmRecursiveSync(Path path) {
    removingTree(path).sync();
  }

  private static FileJob<@Nullable Void> removingTree(Path path) {
    // To Java the empty path is the working directory; to its caller it is an unset variable.
    if (path.toString().isEmpty()) {
      throw new IllegalArgumentException("refusing to remove the empty path");
    }
    return FileJob.of("rm", path, () -> FileCalls.removeTree(path));
  }

  /**
   * Returns a stream of a file, which opens at the first {@code read()} or {@code length()}. It
   * gives as many bytes as the file had then.
   */
  public ReadStream<Bytes> createReadStream(Path path) {
    return createReadStream(path, 0, Long.MAX_VALUE);
  }

  /** As {@link #createReadStream(Path)}, from {@code start} up to but not including {@code end}. */
  public ReadStream<Bytes> createReadStream(Path path, long start, long end) {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("not a range of bytes: " + start + " to " + end);
    }
    return new FileSource(runtime.callerContext(), path, start, end);
  }

  /**
   * Returns a stream into a file, which opens at the first {@code write} or {@code end}. With no
   * options it creates or replaces the file, and with {@code APPEND} alone it creates or extends
   * it.
   */
  public WriteStream<Bytes> createWriteStream(Path path, OpenOption... options) {
    List<OpenOption> all = new ArrayList<>(List.of(options.length == 0 ? REPLACING : options));
    all.addAll(all.equals(List.of(APPEND)) ? List.of(APPENDING) : List.of(WRITE));
    return new FileSink(runtime.callerContext(), path, all.toArray(OpenOption[]::new));
  }
}
