package io.triloop.spi;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds any number of writes to a transport that takes one at a time, and then half-closes it. */
final class WriteQueue {
  private final Transport transport;
  private boolean busy;
  private @Nullable Deferred<@Nullable Void> inFlight;

  // What piles up behind a write leaves as one batch, and shares one promise.
  private @Nullable List<Bytes> batch;
  private @Nullable Deferred<@Nullable Void> batchTaken;

  private @Nullable Deferred<@Nullable Void> ended;

  WriteQueue(Transport transport) {
    this.transport = transport;
  }

  Promise<@Nullable Void> write(Bytes data) {
    if (!busy) {
      if (data.isEmpty() || transport.write(data)) {
        return Promise.done();
      }
      busy = true;
      inFlight = Promise.<@Nullable Void>withResolvers();
      return inFlight.promise();
    }
    if (batch == null || batchTaken == null) {
      batch = new ArrayList<>();
      batchTaken = Promise.<@Nullable Void>withResolvers();
    }
    batch.add(data);
    return batchTaken.promise();
  }

  Promise<@Nullable Void> end() {
    Deferred<@Nullable Void> end = ended;
    if (end == null) {
      end = Promise.<@Nullable Void>withResolvers();
      ended = end;
      if (!busy) {
        advance();
      }
    }
    return end.promise();
  }

  /** Claims the transport for a direct write, to be followed by {@link #advance}. */
  boolean claim() {
    boolean free = !busy;
    busy = true;
    return free;
  }

  /** The outstanding write has been taken: starts the next. */
  void advance() {
    do {
      if (inFlight != null) {
        inFlight.resolve(null);
        inFlight = null;
      }
      busy = batch != null || (ended != null && !isShut());
    } while (busy && startNext());
  }

  private boolean startNext() {
    if (batch == null) {
      inFlight = ended;
      return transport.shutdownOutput();
    }
    Bytes[] chunks = batch.toArray(Bytes[]::new);
    inFlight = batchTaken;
    batch = null;
    batchTaken = null;
    return transport.write(chunks);
  }

  boolean isEnding() {
    return ended != null;
  }

  boolean isShut() {
    return ended != null && ended.promise().isSettled();
  }

  boolean isBusy() {
    return busy;
  }

  void fail(Throwable error) {
    reject(inFlight, error);
    reject(batchTaken, error);
    reject(ended, error);
    batch = null;
  }

  private static void reject(@Nullable Deferred<?> pending, Throwable error) {
    if (pending != null) {
      pending.reject(error);
    }
  }
}
