package io.triloop.fs;

import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A stream's file. One job at a time opens and uses it, and its context may give it up meanwhile.
 */
final class LazyChannel {
  interface Use<T extends @Nullable Object> {
    T apply(FileChannel channel) throws IOException;
  }

  private final Path path;
  private final OpenOption[] options;
  private volatile @Nullable FileChannel channel;
  private volatile boolean inUse;
  private volatile boolean abandoned;

  LazyChannel(Path path, OpenOption... options) {
    this.path = path;
    this.options = options;
  }

  /** Returns a job that opens the file if need be, and closes it if the job fails. */
  <T extends @Nullable Object> FileJob<T> job(String action, Use<T> use) {
    return new FileJob<T>(
        action,
        path,
        () -> {
          inUse = true;
          try {
            return use.apply(opened());
          } catch (IOException | RuntimeException e) {
            close();
            throw e;
          } finally {
            inUse = false;
          }
        });
  }

  private FileChannel opened() throws IOException {
    if (channel == null && !abandoned) {
      channel = FileChannel.open(path, options);
    }
    // Read after the store, so that either this sees the abandonment or that sees the channel.
    FileChannel open = channel;
    if (abandoned || open == null) {
      throw new ClosedChannelException();
    }
    return open;
  }

  void abandon(AbstractRuntime runtime) {
    abandoned = true;
    if (inUse) {
      // Closing waits for a call that is blocked on the file, and on a platform thread wakes it.
      runtime.startThread(this::close);
    } else {
      close();
    }
  }

  private void close() {
    FileChannel open = channel;
    if (open != null) {
      Errors.closeQuietly(open);
    }
  }
}
