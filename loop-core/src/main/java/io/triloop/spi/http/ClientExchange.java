package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.http.ClientBackend.Received;
import io.triloop.stream.ReadStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response on one connection, in that connection's context. It is also the
 * stream of the rest of the body.
 *
 * <p>The response is read while the request is still being written, since a server may answer as it
 * reads, or refuse early. Input is asked for only while somebody waits for it. On a blocking
 * transport, a blocking caller makes the reads itself, and nothing is called back.
 */
final class ClientExchange implements ReadStream<Bytes> {
  /** An idle socket takes this much without waiting for the server to read. */
  private static final int SURE_TO_FIT = 8192;

  private final ClientConnection connection;
  private final SerialContext context;
  private final ClientCall call;
  private final OutgoingRequest request;
  private final ResponseParser parser;
  private Bytes buffered = Bytes.EMPTY;
  private @Nullable Deferred<@Nullable Bytes> pendingRead;
  private @Nullable Throwable failure;
  private boolean started;
  private boolean lastWriteStarted;
  private boolean sent;
  private boolean heard;
  private boolean stale;

  /** The call has been told of the response or the failure, or its own thread will tell it. */
  private boolean reported;

  /** The response is whole, and the connection is no longer this one's. */
  private boolean finished;

  /** Called in the call's context. */
  ClientExchange(ClientConnection connection, ClientCall call) {
    this.connection = connection;
    this.call = call;
    context = connection.context();
    request = call.request();
    int headLimit = connection.pool.options.maxHeaderBytes();
    parser = new ResponseParser(request.method().equals("HEAD"), headLimit);
  }

  /** Sends the request, from the call's context. */
  void start() {
    if (call.hasFailed()) {
      context.dispatch(connection::giveBack);
      return;
    }
    call.onAbort(this::destroy);
    context.dispatch(
        () -> {
          if (claim()) {
            write(encode());
            advance();
          } else if (failure == null) {
            call.context().execute(() -> connection.pool.send(call));
          }
        });
  }

  /** As {@link #start}, on this thread if it can. Returns false if the connection had ended. */
  boolean runBlocking() {
    if (!(connection.transport instanceof BlockingTransport direct) || call.hasFailed()) {
      start();
      return true;
    }
    call.onAbort(this::destroy);
    reported = true;
    Received received =
        direct.context().<@Nullable Received, RuntimeException>within(() -> exchange(direct));
    if (received != null) {
      call.respond(received);
    } else if (failure != null) {
      call.fail(failure, stale);
    }
    return received != null || failure != null;
  }

  private @Nullable Received exchange(BlockingTransport direct) {
    if (!claim()) {
      return null;
    }
    Bytes[] message = encode();
    if (lastWriteStarted && request.bytes().length() <= SURE_TO_FIT) {
      try {
        direct.writeDirect(message);
        sent = true;
      } catch (IOException e) {
        onBroken(e);
      }
    } else {
      write(message);
    }
    readUntil(direct, () -> parser.head() != null);
    return failure == null ? received() : null;
  }

  private void readUntil(BlockingTransport direct, BooleanSupplier enough) {
    try {
      while (failure == null && !parser.isDone() && !enough.getAsBoolean()) {
        onInput(direct.readDirect());
      }
    } catch (IOException e) {
      onBroken(e);
    }
  }

  private boolean claim() {
    if (failure != null) {
      connection.giveBack();
      return false;
    }
    started = connection.claim(this, request.isRepeatable());
    if (!started && !connection.isReused()) {
      onBroken(ClientErrors.hangUp());
    }
    return started;
  }

  private Bytes[] encode() {
    request.writeTo(connection.output);
    lastWriteStarted = request.stream() == null;
    return connection.output.take();
  }

  private void write(Bytes[] chunks) {
    if (connection.transport.write(chunks)) {
      onDrain();
    }
  }

  void onDrain() {
    if (lastWriteStarted) {
      sent = true;
      advance();
    } else {
      Objects.requireNonNull(request.stream()).read().whenSettled(this::onUploadItem);
    }
  }

  private void onUploadItem(@Nullable Bytes item, @Nullable Throwable error) {
    if (error != null) {
      destroy(error);
    } else if (failure == null && !finished) {
      lastWriteStarted = item == null;
      request.encoder().write(item, connection.output);
      write(connection.output.take());
    }
  }

  /** Takes what the server sent, or null at its end. */
  void onInput(@Nullable Bytes data) {
    if (data == null) {
      parser.feedEnd();
      if (!parser.isDone()) {
        onBroken(ClientErrors.hangUp());
      }
    } else {
      heard = true;
      try {
        buffered = parser.feed(data);
      } catch (Refusal e) {
        fail(e);
      }
    }
    advance();
  }

  private void advance() {
    if (failure != null) {
      return;
    }
    if (!finished && parser.isDone()) {
      finishUnlessStillSending();
    }
    Deferred<@Nullable Bytes> read = pendingRead;
    if (!reported && parser.head() != null) {
      reported = true;
      call.respond(received());
    } else if (read != null && (finished || !buffered.isEmpty())) {
      pendingRead = null;
      read.resolve(takeOrNull());
    } else if ((!reported || read != null) && !parser.isDone()) {
      connection.requestRead();
    }
  }

  private void finishUnlessStillSending() {
    boolean reusable = parser.isReusable();
    if (sent) {
      finished = true;
      if (reusable && !request.saysClose()) {
        connection.giveBack();
      } else {
        connection.closeGently();
      }
    } else if (!reusable || Objects.requireNonNull(parser.head()).status() >= 300) {
      finished = true;
      connection.close();
    }
  }

  private Received received() {
    ResponseHead head = Objects.requireNonNull(parser.head());
    Bytes first = buffered;
    buffered = Bytes.EMPTY;
    return new Received(
        head.status(), head.reason(), head.headers(), first, finished ? null : this);
  }

  private @Nullable Bytes takeOrNull() {
    Bytes piece = buffered;
    buffered = Bytes.EMPTY;
    return piece.isEmpty() ? null : piece;
  }

  @Override
  public Promise<@Nullable Bytes> read() {
    if (!context.isCurrent()) {
      return context.<@Nullable Bytes>call(this::read);
    }
    if (failure != null) {
      return Promise.<@Nullable Bytes>reject(failure);
    }
    Deferred<@Nullable Bytes> read = new Deferred<>(context);
    pendingRead = read;
    advance();
    return read.promise();
  }

  @Override
  public @Nullable Bytes readSync() {
    if (!(connection.transport instanceof BlockingTransport direct)) {
      return read().await();
    }
    return direct
        .context()
        .<@Nullable Bytes, RuntimeException>within(
            () -> {
              readUntil(direct, () -> !buffered.isEmpty());
              return read().await();
            });
  }

  /** The connection has failed or ended. */
  void onBroken(Throwable error) {
    if (failure == null) {
      stale = connection.isReused() && !heard && !Thread.currentThread().isInterrupted();
      if (stale) {
        connection.pool.retireIdle(connection.origin);
      }
      fail(error);
    }
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    context.dispatch(() -> fail(reason != null ? reason : Errors.destroyed("the response")));
  }

  private void fail(Throwable error) {
    if (failure != null || finished) {
      return;
    }
    failure = error;
    if (started) {
      connection.close();
    }
    if (pendingRead != null) {
      pendingRead.reject(error);
      pendingRead = null;
    }
    if (!reported) {
      reported = true;
      call.fail(error, stale);
    }
  }
}
