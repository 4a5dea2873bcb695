package io.triloop.spi.stream;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.stream.WriteStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the promises of {@link WriteStream}, for a subclass that only knows how to take one item.
 *
 * <p>Where each item costs a trip to another thread, a sink of {@link Bytes} can ask to have small
 * writes joined: those that arrive during a trip all go with the next.
 */
public abstract class Sink<T> extends StreamEnd implements WriteStream<T> {
  private static final int BATCH_BYTES = 64 * 1024;

  /** What a write counts for at least, so that empty ones cannot pile up. */
  private static final int LEAST_WEIGHT = 16;

  private final boolean joinsBytes;
  private final Deque<Batch> waiting = new ArrayDeque<>(2);
  private @Nullable Deferred<@Nullable Void> current;
  private @Nullable Deferred<@Nullable Void> ended;
  private @Nullable Deferred<@Nullable Void> whenClosed;

  protected Sink(SerialContext context, String name, boolean joinsBytes) {
    super(context, name);
    this.joinsBytes = joinsBytes;
  }

  /** Takes one item. Called in the context, one call at a time. */
  protected abstract Promise<?> accept(T item) throws Exception;

  /** Completes the output, after the last item has been accepted. */
  protected abstract Promise<?> complete() throws Exception;

  @Override
  public final Promise<@Nullable Void> write(T item) {
    Objects.requireNonNull(item, "a stream cannot carry null");
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(() -> write(item));
    }
    Throwable failure = failure();
    if (failure != null) {
      return Promise.<@Nullable Void>reject(failure);
    }
    if (ended != null) {
      return Promise.<@Nullable Void>reject(
          new AsyncException("ERR_STREAM_WRITE_AFTER_END", describe() + " has been ended"));
    }
    if (current == null) {
      return start(new Deferred<>(context), item);
    }
    long weight = joinsBytes ? Math.max(LEAST_WEIGHT, ((Bytes) item).length()) : BATCH_BYTES;
    Batch batch = waiting.peekLast();
    if (batch == null || batch.weight + weight > BATCH_BYTES) {
      batch = new Batch();
      waiting.add(batch);
    }
    batch.items.add(item);
    batch.weight += weight;
    return batch.done.promise();
  }

  /** Serves {@code writeSync} with no hand-off, where the context may block and nothing waits. */
  protected final void writeDirect(T item, Consumer<T> blockingAccept) {
    boolean direct = context.isCurrent() && context instanceof LockContext;
    if (!direct || current != null || ended != null || isReleased()) {
      write(item).await();
      return;
    }
    Deferred<@Nullable Void> done = new Deferred<>(context);
    current = done;
    try {
      blockingAccept.accept(item);
      onAccepted(null, null);
    } catch (RuntimeException e) {
      conclude(e);
    }
    done.promise().await();
  }

  @Override
  public final boolean hasRoom() {
    return joinsBytes
        && context.isCurrent()
        && !isReleased()
        && (waiting.isEmpty() || (waiting.size() == 1 && waiting.getLast().weight < BATCH_BYTES));
  }

  @Override
  public final Promise<@Nullable Void> end() {
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(this::end);
    }
    Throwable failure = failure();
    if (failure != null) {
      return Promise.<@Nullable Void>reject(failure);
    }
    Deferred<@Nullable Void> end = ended;
    if (end == null) {
      end = new Deferred<>(context);
      ended = end;
      if (current == null) {
        start(end, null);
      }
    }
    return end.promise();
  }

  /** Accepts {@code item}, or with none, completes. */
  private Promise<@Nullable Void> start(Deferred<@Nullable Void> done, @Nullable T item) {
    current = done;
    try {
      Promise<?> step = item != null ? accept(item) : complete();
      // With nothing behind it, taking the outcome inline cannot recurse.
      if (step.isFulfilled() && waiting.isEmpty()) {
        onAccepted(null, null);
        return done.promise();
      }
      step.whenSettled(this::onAccepted);
      if (!step.isSettled() && !isReleased()) {
        beginWait();
      }
    } catch (Throwable e) {
      conclude(e);
    }
    return done.promise();
  }

  private void onAccepted(@Nullable Object unused, @Nullable Throwable error) {
    Deferred<@Nullable Void> done = current;
    if (done == null) {
      return;
    }
    if (error != null || done == ended) {
      conclude(error);
      done.settle(null, error);
      announceClose();
      return;
    }
    current = null;
    done.resolve(null);
    Batch next = waiting.poll();
    if (next != null) {
      start(next.done, next.joined());
    } else if (ended != null) {
      start(ended, null);
    } else {
      endWait();
    }
  }

  @Override
  final void rejectPending(Throwable reason) {
    if (current != null) {
      current.reject(reason);
      current = null;
    }
    waiting.forEach(batch -> batch.done.reject(reason));
    waiting.clear();
    if (ended != null) {
      ended.reject(reason);
    }
    announceClose();
  }

  private void announceClose() {
    if (whenClosed != null) {
      whenClosed.resolve(null);
    }
  }

  @Override
  public final Promise<@Nullable Void> closed() {
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(this::closed);
    }
    if (whenClosed == null) {
      whenClosed = new Deferred<>(context);
    }
    return isReleased() ? Promise.done() : whenClosed.promise();
  }

  private final class Batch {
    final Deferred<@Nullable Void> done = new Deferred<>(context);
    final List<T> items = new ArrayList<>(1);
    long weight;

    @SuppressWarnings("unchecked") // Only a sink of bytes has batches of several.
    T joined() {
      return items.size() == 1 ? items.getFirst() : (T) Bytes.concat((List<Bytes>) items);
    }
  }
}
