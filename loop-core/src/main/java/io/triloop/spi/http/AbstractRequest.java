package io.triloop.spi.http;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.ByteCollector;
import io.triloop.stream.ReadStream;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a request does the same way on every server, whichever codec has parsed it. */
public abstract class AbstractRequest implements Request, RequestBody.Source {
  private static final Response INTERNAL_ERROR = Response.text(500, "Internal Server Error\n");

  protected final SerialContext context;
  private final int maxBodyBytes;

  /** Null if the request has no body. */
  protected final @Nullable RequestBody body;

  // Guarded by this, since a blocking handler asks from a thread of its own.
  private @Nullable AbortController controller;
  private @Nullable Throwable abortReason;

  /** The client's fault, as the handler was told of it. */
  private @Nullable AsyncException refusal;

  protected AbstractRequest(SerialContext context, int maxBodyBytes, boolean hasBody) {
    this.context = context;
    this.maxBodyBytes = maxBodyBytes;
    body = hasBody ? new RequestBody(context, this) : null;
  }

  /** Returns the Content-Length, or -1 if there is none. */
  protected abstract long contentLength();

  /** Called in the context once the handler cares whether the client hangs up. */
  protected abstract void watchClient();

  @Override
  public final String path() {
    return Targets.path(target());
  }

  @Override
  public final List<String> pathSegments() {
    try {
      return Targets.segments(target());
    } catch (Refusal e) {
      throw refuse(e);
    }
  }

  @Override
  public final @Nullable String query(String name) {
    List<String> values = parameter(name, 1);
    return values.isEmpty() ? null : values.getFirst();
  }

  @Override
  public final List<String> queryAll(String name) {
    return List.copyOf(parameter(name, Integer.MAX_VALUE));
  }

  private List<String> parameter(String name, int most) {
    try {
      return Targets.parameter(target(), name, most);
    } catch (Refusal e) {
      throw refuse(e);
    }
  }

  @Override
  public final @Nullable String host() {
    String authority = Targets.authority(target());
    return authority != null ? authority : header("Host");
  }

  @Override
  public @Nullable String header(String name) {
    return headers().get(name);
  }

  @Override
  public final ReadStream<Bytes> body() {
    if (body != null) {
      return body;
    }
    RequestBody none = new RequestBody(context, this);
    none.offer(Bytes.EMPTY, true);
    return none;
  }

  @Override
  public final Promise<Bytes> bytes() {
    return context.call(
        () -> {
          ReadStream<Bytes> stream = body();
          ByteCollector all = newCollector();
          return Promise.repeatWhile(() -> stream.read().then(piece -> collect(piece, all)))
              .then(unused -> all.result());
        });
  }

  @Override
  public final Bytes bytesSync() {
    if (!context.isCurrent()) {
      return bytes().await();
    }
    ReadStream<Bytes> stream = body();
    ByteCollector all = newCollector();
    for (boolean more = true; more; ) {
      more = collect(stream.readSync(), all);
    }
    return all.result();
  }

  private ByteCollector newCollector() {
    if (contentLength() > maxBodyBytes) {
      throw refuseAsTooLarge();
    }
    return new ByteCollector(maxBodyBytes, "the body");
  }

  private boolean collect(@Nullable Bytes piece, ByteCollector all) {
    if (piece == null) {
      return false;
    }
    try {
      all.add(piece);
      return true;
    } catch (AsyncException pastLimit) {
      throw refuseAsTooLarge();
    }
  }

  private AsyncException refuseAsTooLarge() {
    return refuse(new Refusal(413, "the body is longer than " + maxBodyBytes + " bytes"));
  }

  @Override
  public final OptionalLong bodyLength() {
    long length = body == null ? 0 : contentLength();
    return length < 0 ? OptionalLong.empty() : OptionalLong.of(length);
  }

  @Override
  public final AbortSignal signal() {
    AbortController made;
    Throwable reason;
    synchronized (this) {
      if (controller != null) {
        return controller.signal();
      }
      made = new AbortController();
      controller = made;
      reason = abortReason;
    }
    if (reason != null) {
      made.abort(reason);
    } else {
      context.dispatch(this::watchClient);
    }
    return made.signal();
  }

  /** Aborts the signal because the client has ended its side. The body is left as it is. */
  public final void onClientEnd() {
    abortSignal(new AsyncException("ECONNRESET", "the client has hung up"));
  }

  /** Aborts the signal and fails the body: no response will be sent. */
  public final void abort(Throwable reason) {
    if (body != null) {
      body.destroy(reason);
    }
    abortSignal(reason);
  }

  private void abortSignal(Throwable reason) {
    AbortController made;
    synchronized (this) {
      if (abortReason != null) {
        return;
      }
      abortReason = reason;
      made = controller;
    }
    if (made != null) {
      made.abort(reason);
    }
  }

  private AsyncException refuse(Refusal cause) {
    AsyncException error = cause.toRequestError();
    refusal = error;
    return error;
  }

  /** Tells whether the client has been found at fault, so that the connection should not go on. */
  public final boolean isRefused() {
    return refusal != null;
  }

  /** Returns the answer to a handler or body stream that failed, and logs it if it is news. */
  public final Response onFailure(Throwable error) {
    if (error == refusal && error.getCause() instanceof Refusal cause) {
      return cause.response();
    }
    boolean expected = error == abortReason || (body != null && body.failedWith(error));
    if (!expected && !context.runtime().isClosed()) {
      Errors.LOG.log(Level.ERROR, "The handler of " + method() + " " + path() + " failed", error);
    }
    return INTERNAL_ERROR;
  }
}
