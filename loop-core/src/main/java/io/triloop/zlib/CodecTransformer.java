package io.triloop.zlib;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import io.triloop.stream.Transformer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps a codec off the context, and only as fast as its output is read. */
final class CodecTransformer implements Transformer<Bytes, Bytes> {
  private final AbstractRuntime runtime;
  private final Supplier<Codec> factory;
  private @Nullable Codec codec;

  CodecTransformer(AbstractRuntime runtime, Supplier<Codec> factory) {
    this.runtime = runtime;
    this.factory = factory;
  }

  @Override
  public Promise<?> transform(Bytes data, Output<Bytes> output) {
    return convert(data, false, output);
  }

  @Override
  public Promise<?> flush(Output<Bytes> output) {
    return convert(Bytes.EMPTY, true, output);
  }

  private Promise<?> convert(Bytes data, boolean last, Output<Bytes> output) {
    Codec working = codec != null ? codec : factory.get();
    codec = working;
    working.feed(data, last);
    return Promise.repeatWhile(
        () ->
            runtime
                .work(Lane.COMPUTE, "zlib", AbortSignal.NEVER, working::step)
                .thenCompose(
                    piece -> {
                      if (!piece.isEmpty()) {
                        output.push(piece);
                      }
                      return working.needsInput()
                          ? Promise.resolve(false)
                          : output.room().then(unused -> true);
                    }));
  }

  @Override
  public void release() {
    if (codec != null) {
      codec.close();
    }
  }
}
