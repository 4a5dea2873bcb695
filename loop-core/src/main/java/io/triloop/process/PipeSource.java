package io.triloop.process;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Source;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** One of a child's outputs. */
final class PipeSource extends Source<Bytes> {
  private static final int FIRST_BUFFER = 8 * 1024;
  private static final int LARGEST_BUFFER = 256 * 1024;

  private final InputStream pipe;
  private final PipeThreads threads;
  private final AbortController released = new AbortController();
  private byte[] buffer = {};
  private int wanted = FIRST_BUFFER;

  PipeSource(SerialContext context, String name, InputStream pipe, PipeThreads threads) {
    super(context, name);
    this.pipe = pipe;
    this.threads = threads;
  }

  @Override
  protected Promise<@Nullable Bytes> fetch() {
    return threads.<@Nullable Bytes>run(describe(), released.signal(), this::readSome);
  }

  private @Nullable Bytes readSome() {
    if (buffer.length < wanted) {
      buffer = new byte[wanted];
    }
    try {
      int count = pipe.read(buffer);
      wanted = Math.clamp(2L * count, wanted, LARGEST_BUFFER);
      return count < 0 ? null : Bytes.copyOf(buffer, 0, count);
    } catch (IOException e) {
      throw Errors.translate(e, "read", describe());
    }
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    if (reason != null) {
      released.abort(reason);
    }
    threads.close(pipe);
  }
}
