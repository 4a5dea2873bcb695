package io.triloop.process;

import io.triloop.AbortController;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RawBytes;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Sink;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A child's input. */
final class PipeSink extends Sink<Bytes> {
  /** The JDK copies each write whole into native memory. */
  private static final int SLICE = 64 * 1024;

  private final OutputStream pipe;
  private final PipeThreads threads;
  private final AbortController released = new AbortController();

  PipeSink(SerialContext context, String name, OutputStream pipe, PipeThreads threads) {
    super(context, name, true);
    this.pipe = pipe;
    this.threads = threads;
  }

  @Override
  protected Promise<?> accept(Bytes data) {
    return threads.run(describe(), released.signal(), () -> writeAll(data));
  }

  private boolean writeAll(Bytes data) {
    try {
      for (Bytes rest = data; !rest.isEmpty(); ) {
        int count = Math.min(rest.length(), SLICE);
        pipe.write(RawBytes.array(rest), RawBytes.offset(rest), count);
        rest = rest.slice(count);
      }
      pipe.flush();
      return true;
    } catch (IOException e) {
      // Once the child has exited, the JDK says only "Stream closed".
      throw new AsyncException("EPIPE", "broken pipe, write " + describe(), e);
    }
  }

  /** Every write has been flushed, so the close that follows has nothing to report. */
  @Override
  protected Promise<?> complete() {
    return Promise.done();
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    if (reason != null) {
      released.abort(reason);
    }
    threads.close(pipe);
  }
}
