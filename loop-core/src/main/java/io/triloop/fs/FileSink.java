package io.triloop.fs;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Sink;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file's write stream. A write fulfils once the operating system has its bytes. */
final class FileSink extends Sink<Bytes> {
  private final LazyChannel file;

  FileSink(SerialContext context, Path path, OpenOption[] options) {
    super(context, "the stream to " + Errors.name(path), true);
    file = new LazyChannel(path, options);
  }

  @Override
  protected Promise<?> accept(Bytes data) {
    return writing(data).offload(context.runtime());
  }

  @Override
  public void writeSync(Bytes data) {
    writeDirect(data, same -> writing(same).sync());
  }

  private FileJob<Boolean> writing(Bytes data) {
    holdResource();
    return file.job(
        "write",
        channel -> {
          FileCalls.write(channel, FileCalls.CURRENT, data);
          return true;
        });
  }

  @Override
  protected Promise<?> complete() {
    return file.job(
            "write",
            channel -> {
              channel.close();
              return true;
            })
        .offload(context.runtime());
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    file.abandon(context.runtime());
  }
}
