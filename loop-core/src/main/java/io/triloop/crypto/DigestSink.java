package io.triloop.crypto;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RawBytes;
import io.triloop.spi.Lane;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Sink;
import java.security.MessageDigest;

/** Feeds a digest, off the context. */
final class DigestSink extends Sink<Bytes> {
  private final MessageDigest state;

  DigestSink(SerialContext context, MessageDigest state) {
    super(context, "the hash", true);
    this.state = state;
  }

  static MessageDigest update(MessageDigest state, Bytes data) {
    state.update(RawBytes.array(data), RawBytes.offset(data), data.length());
    return state;
  }

  @Override
  protected Promise<?> accept(Bytes data) {
    return context
        .runtime()
        .work(Lane.COMPUTE, "hash", AbortSignal.NEVER, () -> update(state, data));
  }

  @Override
  protected Promise<?> complete() {
    return Promise.done();
  }
}
