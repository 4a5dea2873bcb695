package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.LockContext;
import io.triloop.spi.http.ClientBackend.Received;
import io.triloop.spi.stream.Source;
import io.triloop.stream.ReadStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A response's body as the user reads it. Each piece restarts the call's clock. */
final class ClientBody extends Source<Bytes> {
  private final ClientCall call;
  private final @Nullable ReadStream<Bytes> rest;
  private final OptionalLong length;
  private Bytes first;

  ClientBody(ClientCall call, Received received) {
    super(call.context(), "the response's body");
    this.call = call;
    rest = received.rest();
    first = received.first();
    length = lengthOf(received);
  }

  static OptionalLong lengthOf(Received received) {
    if (received.rest() == null) {
      return OptionalLong.of(received.first().length());
    }
    String declared = received.headers().get("Content-Length");
    return declared == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(declared));
  }

  @Override
  protected Promise<@Nullable Bytes> fetch() {
    if (rest == null || !first.isEmpty()) {
      return takeFirst();
    }
    return rest.read()
        .<@Nullable Bytes>then(this::onPiece)
        .catchCompose(error -> Promise.<@Nullable Bytes>reject(call.failWith(error)));
  }

  private Promise<@Nullable Bytes> fetchBlocking() {
    if (rest == null || !first.isEmpty()) {
      return takeFirst();
    }
    try {
      return Promise.<@Nullable Bytes>resolve(onPiece(rest.readSync()));
    } catch (RuntimeException e) {
      return Promise.<@Nullable Bytes>reject(call.failWith(e));
    }
  }

  private Promise<@Nullable Bytes> takeFirst() {
    Bytes piece = first;
    first = Bytes.EMPTY;
    return Promise.<@Nullable Bytes>resolve(onPiece(piece.isEmpty() ? null : piece));
  }

  private @Nullable Bytes onPiece(@Nullable Bytes piece) {
    call.onProgress();
    return piece;
  }

  @Override
  public @Nullable Bytes readSync() {
    return context instanceof LockContext lock
        ? lock.<@Nullable Bytes, RuntimeException>within(() -> readDirect(this::fetchBlocking))
        : super.readSync();
  }

  @Override
  public Promise<OptionalLong> length() {
    return context.call(() -> Promise.resolve(length));
  }

  @Override
  protected boolean keepsAlive() {
    return true;
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    if (reason == null) {
      call.complete();
    } else {
      call.abort(reason);
    }
  }
}
