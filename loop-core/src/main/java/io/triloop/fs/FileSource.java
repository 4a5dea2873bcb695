package io.triloop.fs;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Source;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A file's read stream. The first trip to the pool opens, measures and reads, and the last one also
 * closes, so a small file costs one trip.
 */
final class FileSource extends Source<Bytes> {
  private static final int FIRST_CHUNK = 64 * 1024;

  /** Chunks grow to this, to spread the cost of a trip. It is what a stalled reader can hold. */
  private static final int LARGEST_CHUNK = 256 * 1024;

  private final LazyChannel file;
  private final long start;

  // Handed between the context and one job at a time.
  private long position;
  private long end;
  private boolean sized;
  private int chunkSize;

  private @Nullable Promise<OptionalLong> measured;
  private @Nullable Promise<@Nullable Bytes> ahead;
  private boolean begun;

  FileSource(SerialContext context, Path path, long start, long end) {
    super(context, "the stream of " + Errors.name(path));
    file = new LazyChannel(path);
    this.start = start;
    this.end = end;
    position = start;
  }

  @Override
  public Promise<OptionalLong> length() {
    return context.call(this::measure);
  }

  private Promise<OptionalLong> measure() {
    Throwable failure = failure();
    if (failure != null) {
      return Promise.reject(failure);
    }
    if (measured == null && !begun) {
      ahead = next(false);
      ahead.whenSettled(
          (first, error) -> {
            if (error != null) {
              destroy(error);
            }
          });
      measured = ahead.then(first -> knownLength());
    }
    return measured != null ? measured : Promise.resolve(OptionalLong.empty());
  }

  private OptionalLong knownLength() {
    return sized ? OptionalLong.of(end - start) : OptionalLong.empty();
  }

  @Override
  protected Promise<@Nullable Bytes> fetch() {
    Promise<@Nullable Bytes> chunk = next(false);
    return chunk.<@Nullable Bytes>then(this::readAhead);
  }

  /**
   * Overlaps the next read with the use of this chunk, once the reader has shown that it goes on.
   */
  private @Nullable Bytes readAhead(@Nullable Bytes chunk) {
    if (sized && position < end && chunkSize > FIRST_CHUNK && failure() == null) {
      Promise<@Nullable Bytes> following = next(false);
      following.whenSettled((unused, reportedByTheNextRead) -> {});
      ahead = following;
    }
    return chunk;
  }

  @Override
  public @Nullable Bytes readSync() {
    return readDirect(() -> next(true));
  }

  private Promise<@Nullable Bytes> next(boolean onThisThread) {
    Promise<@Nullable Bytes> early = ahead;
    if (early != null) {
      ahead = null;
      return early;
    }
    if (begun && position == end) {
      return Promise.<@Nullable Bytes>resolve(null);
    }
    begun = true;
    holdResource();
    FileJob<@Nullable Bytes> job = file.<@Nullable Bytes>job("read", this::readChunk);
    return onThisThread
        ? Promise.<@Nullable Bytes>resolve(job.sync())
        : job.offload(context.runtime());
  }

  private @Nullable Bytes readChunk(FileChannel channel) throws IOException {
    boolean first = chunkSize == 0;
    if (first) {
      long size = channel.size();
      // Pipes, devices and /proc report no size.
      sized = size > 0;
      end = sized ? Math.clamp(size, start, end) : end;
      if (start > 0) {
        channel.position(start);
      }
    }
    chunkSize = Math.clamp(2L * chunkSize, FIRST_CHUNK, LARGEST_CHUNK);
    int wanted = (int) Math.min(chunkSize, end - position);
    Bytes chunk =
        sized
            ? FileCalls.read(channel, FileCalls.CURRENT, wanted)
            : FileCalls.readSome(channel, wanted);
    position += chunk.length();
    if (sized ? chunk.length() < wanted : chunk.isEmpty()) {
      if (sized && !first) {
        throw new IOException("the file shrank while it was being read");
      }
      end = position;
      sized = first;
    }
    if (position == end) {
      channel.close();
    }
    return chunk.isEmpty() ? null : chunk;
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    file.abandon(context.runtime());
  }
}
