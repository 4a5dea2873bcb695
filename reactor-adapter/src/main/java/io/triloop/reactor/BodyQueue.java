package io.triloop.reactor;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a response's body that has come and not been read, and then how it ended. Once the
 * peer has closed, epoll hands over all that the kernel holds, so that may be several pieces.
 */
final class BodyQueue {
  private final List<Bytes> pieces = new ArrayList<>(1);
  private @Nullable Deferred<@Nullable Bytes> reader;
  private @Nullable Throwable failure;
  private boolean ended;

  void add(Bytes piece) {
    if (!piece.isEmpty()) {
      pieces.add(piece);
    }
  }

  void end(@Nullable Throwable error) {
    ended = true;
    failure = error;
  }

  boolean isEmpty() {
    return pieces.isEmpty();
  }

  Bytes takeAll() {
    Bytes all = Bytes.concat(pieces);
    pieces.clear();
    return all;
  }

  Promise<@Nullable Bytes> read() {
    Deferred<@Nullable Bytes> next = Promise.<@Nullable Bytes>withResolvers();
    reader = next;
    deliver();
    return next.promise();
  }

  /** Answers the waiting reader, if there is anything to tell. */
  void deliver() {
    Deferred<@Nullable Bytes> waiting = reader;
    if (waiting != null && (ended || !isEmpty())) {
      reader = null;
      if (isEmpty()) {
        waiting.settle(null, failure);
      } else {
        waiting.resolve(pieces.removeFirst());
      }
    }
  }
}
