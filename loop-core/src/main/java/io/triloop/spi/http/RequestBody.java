package io.triloop.spi.http;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.stream.ReadStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An incoming body as its reader sees it. Its connection fills it, one piece for each demand. */
public final class RequestBody implements ReadStream<Bytes> {
  /** The connection's side. Both methods are called in its context. */
  public interface Source {
    /** Asks for {@link #offer}, now or later. */
    void demandBody();

    /** Returns the body's length if its headers tell. This one is safe from any thread. */
    OptionalLong bodyLength();

    /**
     * Blocks the caller until it can offer, if the connection can do that. Returns whether it did.
     */
    default boolean pullBody() {
      return false;
    }
  }

  private final SerialContext context;
  private final Source source;
  private Bytes buffered = Bytes.EMPTY;
  private @Nullable Deferred<@Nullable Bytes> pendingRead;
  private boolean pulling;
  private boolean ended;
  private boolean destroyed;
  private @Nullable Throwable failure;

  public RequestBody(SerialContext context, Source source) {
    this.context = context;
    this.source = source;
  }

  /** Adds data, which may be empty. After {@link #destroy} it is dropped. */
  public void offer(Bytes data, boolean last) {
    if (destroyed) {
      return;
    }
    buffered = buffered.isEmpty() ? data : Bytes.concat(buffered, data);
    ended = last;
    Deferred<@Nullable Bytes> read = pendingRead;
    if (read != null && isReady()) {
      pendingRead = null;
      read.resolve(take());
    }
  }

  /** Tells whether a reader is waiting, or the rest is to be dropped. */
  public boolean wantsData() {
    return destroyed || pendingRead != null || (pulling && !isReady());
  }

  /** Tells whether {@code error} is the one with which this was destroyed. */
  boolean failedWith(Throwable error) {
    return error == failure;
  }

  private boolean isReady() {
    return ended || !buffered.isEmpty();
  }

  private @Nullable Bytes take() {
    Bytes data = buffered;
    buffered = Bytes.EMPTY;
    return data.isEmpty() ? null : data;
  }

  @Override
  public Promise<@Nullable Bytes> read() {
    if (!context.isCurrent()) {
      return context.<@Nullable Bytes>call(this::read);
    }
    if (destroyed) {
      return Promise.<@Nullable Bytes>reject(failure());
    }
    if (pendingRead != null || pulling) {
      return Promise.<@Nullable Bytes>reject(
          new AsyncException("ERR_READ_PENDING", "a read is outstanding"));
    }
    if (isReady()) {
      return Promise.<@Nullable Bytes>resolve(take());
    }
    Deferred<@Nullable Bytes> read = new Deferred<>(context);
    pendingRead = read;
    source.demandBody();
    return read.promise();
  }

  @Override
  public @Nullable Bytes readSync() {
    if (context instanceof LockContext && context.isCurrent() && pendingRead == null && !pulling) {
      pulling = true;
      try {
        for (boolean pulled = true; pulled && !destroyed && !isReady(); ) {
          pulled = source.pullBody();
        }
      } finally {
        pulling = false;
      }
      if (destroyed) {
        throw Errors.unchecked(failure());
      }
    }
    return read().await();
  }

  @Override
  public Promise<OptionalLong> length() {
    return Promise.resolve(source.bodyLength());
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    if (!context.isCurrent()) {
      context.execute(() -> destroy(reason));
    } else if (!destroyed && !(ended && buffered.isEmpty())) {
      destroyed = true;
      failure = reason;
      buffered = Bytes.EMPTY;
      if (pendingRead != null) {
        pendingRead.reject(failure());
        pendingRead = null;
      }
    }
  }

  private Throwable failure() {
    if (failure == null) {
      failure = Errors.destroyed("the request's body");
    }
    return failure;
  }
}
