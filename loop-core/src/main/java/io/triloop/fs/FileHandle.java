package io.triloop.fs;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Handle;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An open file, read and written at positions. It is safe from any context. Calls that overlap run
 * in no set order, except that {@link #close} comes after those before it. It does not keep the
 * runtime alive, and closes with it.
 */
public final class FileHandle {
  private final AbstractRuntime runtime;
  private final Path path;
  private final FileChannel channel;
  private final Calls calls;

  private FileHandle(AbstractRuntime runtime, Path path, FileChannel channel) {
    this.runtime = runtime;
    this.path = path;
    this.channel = channel;
    calls = new Calls(runtime);
  }

  static FileHandle of(AbstractRuntime runtime, Path path, FileChannel channel) {
    FileHandle file = new FileHandle(runtime, path, channel);
    file.calls.register();
    return file;
  }

  /** Reads {@code length} bytes at {@code position}, or fewer only where the file ends. */
  public Promise<Bytes> read(long position, int length) {
    return calls.start(reading(position, length));
  }

  /** As {@link #read}, on this thread. */
  public Bytes readSync(long position, int length) {
    return reading(position, length).sync();
  }

  private FileJob<Bytes> reading(long position, int length) {
    requireNotNegative("position", position);
    requireNotNegative("length", length);
    return new FileJob<>("read", path, () -> FileCalls.readAtMost(channel, position, length));
  }

  /** Writes all of {@code data} at {@code position}. */
  public Promise<@Nullable Void> write(long position, Bytes data) {
    return calls.<@Nullable Void>start(writing(position, data));
  }

  /** As {@link #write}, on this thread. */
  public void writeSync(long position, Bytes data) {
    writing(position, data).sync();
  }

  private FileJob<@Nullable Void> writing(long position, Bytes data) {
    requireNotNegative("position", position);
    return FileJob.of("write", path, () -> FileCalls.write(channel, position, data));
  }

  /** Fulfils once all completed writes are on the storage device. */
  public Promise<@Nullable Void> sync() {
    return calls.<@Nullable Void>start(FileJob.of("fsync", path, () -> channel.force(true)));
  }

  /** As {@link #sync}, on this thread. */
  public void fsyncSync() {
    FileJob.of("fsync", path, () -> channel.force(true)).sync();
  }

  /** Fulfils with the file's size in bytes. */
  public Promise<Long> size() {
    return calls.start(new FileJob<>("stat", path, channel::size));
  }

  /** As {@link #size}, on this thread. */
  public long sizeSync() {
    return new FileJob<>("stat", path, channel::size).sync();
  }

  /** Cuts the file to {@code size} bytes, if it has more. */
  public Promise<@Nullable Void> truncate(long size) {
    return calls.<@Nullable Void>start(FileJob.of("truncate", path, () -> channel.truncate(size)));
  }

  /** As {@link #truncate}, on this thread. */
  public void truncateSync(long size) {
    FileJob.of("truncate", path, () -> channel.truncate(size)).sync();
  }

  /** Closes the file once earlier calls have ended. Later ones reject with {@code EBADF}. */
  public Promise<@Nullable Void> close() {
    return calls.close();
  }

  /** Closes the file now, on this thread. */
  public void closeSync() {
    try {
      FileJob.of("close", path, channel::close).sync();
    } finally {
      calls.unregister();
    }
  }

  private static void requireNotNegative(String what, long value) {
    if (value < 0) {
      throw new IllegalArgumentException("the " + what + " cannot be negative: " + value);
    }
  }

  /** The calls in flight, counted in the context that opened the file. */
  private final class Calls extends Handle {
    private final Deferred<@Nullable Void> idle = new Deferred<>(context);
    private @Nullable Promise<@Nullable Void> closing;
    private int running;

    Calls(AbstractRuntime runtime) {
      super(runtime.callerContext());
    }

    void register() {
      context.dispatch(
          () -> {
            setReferenced(false);
            open();
          });
    }

    void unregister() {
      context.dispatch(this::finish);
    }

    <T extends @Nullable Object> Promise<T> start(FileJob<T> job) {
      return context.<T>call(
          () -> {
            if (closing != null) {
              throw Errors.translate(new ClosedChannelException(), job.action(), path);
            }
            running++;
            return job.offload(runtime).finallyDo(this::onEnded);
          });
    }

    private void onEnded() {
      if (--running == 0 && closing != null) {
        idle.resolve(null);
      }
    }

    Promise<@Nullable Void> close() {
      return context.<@Nullable Void>call(
          () -> {
            if (closing == null) {
              closing =
                  (running == 0 ? Promise.done() : idle.promise())
                      .<@Nullable Void>thenCompose(
                          unused -> FileJob.of("close", path, channel::close).offload(runtime))
                      .finallyDo(this::finish);
            }
            return closing;
          });
    }

    @Override
    protected void abort(Throwable reason) {
      finish();
      runtime.startThread(() -> Errors.closeQuietly(channel));
    }

    @Override
    protected String describe() {
      return "file " + Errors.name(path);
    }
  }
}
