package io.triloop.spi.http;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.spi.Deadline;
import io.triloop.spi.Errors;
import io.triloop.spi.Handle;
import io.triloop.spi.SerialContext;
import io.triloop.spi.http.ClientBackend.Received;
import io.triloop.stream.ReadStream;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its start to the end of its response, the same on every runtime: the time-out,
 * the abort and the one retry. It lives in its caller's context.
 */
public final class ClientCall extends Handle {
  private final ClientBackend backend;
  private final ClientOptions options;
  private final ClientRequest request;
  private final Duration timeout;
  private final Clock clock = new Clock();
  private Registration signalListener = Registration.NONE;
  private @Nullable OutgoingRequest outgoing;

  private @Nullable Deferred<Received> response;
  private @Nullable Consumer<Throwable> stop;
  private @Nullable Throwable failure;
  private boolean uploadEnded;
  private boolean retried;

  // While the caller's own thread makes the attempt, a retry is left for it to make too.
  private boolean blocking;
  private boolean retryDue;

  /** Makes a call in {@code context}, which must be current. Follow with {@link #begin}. */
  public ClientCall(
      SerialContext context, ClientBackend backend, ClientOptions options, ClientRequest request) {
    super(context);
    this.backend = backend;
    this.options = options;
    this.request = request;
    timeout = Objects.requireNonNullElse(request.timeout(), options.timeout());
  }

  /** Starts the clock. Follow with one of the four ways to get the response. */
  public void begin(AbortSignal signal) {
    if (open()) {
      clock.set(timeout);
      if (signal != AbortSignal.NEVER) {
        signalListener = signal.onAbort(this::abort);
      }
    }
  }

  /** Returns the whole response. */
  public Promise<ClientResponse<Bytes>> fetch() {
    return send()
        .thenCompose(received -> whole(received).read())
        .then(this::completeWith)
        .catchCompose(error -> Promise.reject(failWith(error)));
  }

  /** As {@link #fetch}, in blocking style. */
  public ClientResponse<Bytes> fetchSync() {
    try {
      return completeWith(whole(sendSync()).readSync());
    } catch (RuntimeException e) {
      throw Errors.unchecked(failWith(e));
    }
  }

  /** Returns the response with its body still to be read. */
  public Promise<ClientResponse<ReadStream<Bytes>>> stream() {
    return send().then(this::streamed);
  }

  /** As {@link #stream}, in blocking style. */
  public ClientResponse<ReadStream<Bytes>> streamSync() {
    try {
      return streamed(sendSync());
    } catch (RuntimeException e) {
      throw Errors.unchecked(failWith(e));
    }
  }

  private Promise<Received> send() {
    ReadStream<Bytes> body = request.stream();
    return body == null || failure != null
        ? attempt(OptionalLong.empty(), false)
        : lengthOf(body).thenCompose(length -> attempt(length, false));
  }

  private Received sendSync() {
    ReadStream<Bytes> body = request.stream();
    OptionalLong length =
        body == null || failure != null ? OptionalLong.empty() : lengthOf(body).await();
    return attempt(length, true).await();
  }

  /** Asks a streamed body for its length. A failure, or an abort meanwhile, fails the attempt. */
  private Promise<OptionalLong> lengthOf(ReadStream<Bytes> body) {
    Deferred<OptionalLong> length = new Deferred<>(context);
    onAbort(length::reject);
    Promise.attempt(body::length)
        .whenSettled(
            (known, error) -> {
              if (error == null) {
                length.resolve(known);
              } else {
                abort(error);
              }
            });
    return length.promise();
  }

  private Promise<Received> attempt(OptionalLong streamLength, boolean blocking) {
    Deferred<Received> result = new Deferred<>(context);
    response = result;
    try {
      outgoing = new OutgoingRequest(request, streamLength, this);
    } catch (IllegalArgumentException e) {
      abort(e);
    }
    this.blocking = blocking;
    if (failure != null) {
      result.reject(failure);
    } else if (blocking) {
      do {
        retryDue = false;
        backend.sendBlocking(this);
      } while (retryDue && failure == null);
      this.blocking = false;
    } else {
      backend.send(this);
    }
    return result.promise();
  }

  private WholeResponse whole(Received received) {
    return new WholeResponse(request, received, options.maxBodyBytes());
  }

  private ClientResponse<Bytes> completeWith(ClientResponse<Bytes> whole) {
    complete();
    return whole;
  }

  private ClientResponse<ReadStream<Bytes>> streamed(Received received) {
    ClientBody body = new ClientBody(this, received);
    ReadStream<Bytes> rest = received.rest();
    if (rest == null) {
      complete();
    } else {
      onProgress();
      setReferenced(false); // From here on, a pending read is what keeps the runtime alive.
      onAbort(
          reason -> {
            rest.destroy(reason);
            body.destroy(reason);
          });
    }
    return received.with(body);
  }

  /** Returns the context of the caller. */
  public SerialContext context() {
    return context;
  }

  /** Returns what to send. */
  public OutgoingRequest request() {
    return Objects.requireNonNull(outgoing);
  }

  /** Tells whether the call has been aborted. Call it in the context. */
  public boolean hasFailed() {
    return failure != null;
  }

  /** Says how to stop the attempt, in place of any earlier way. Call it in the context. */
  public void onAbort(Consumer<Throwable> stopWork) {
    if (failure == null) {
      stop = stopWork;
    } else {
      stopWork.accept(failure);
    }
  }

  /** Delivers the response. Safe from any thread. */
  public void respond(Received received) {
    if (!context.isCurrent()) {
      context.execute(() -> respond(received));
      return;
    }
    ReadStream<Bytes> rest = received.rest();
    if (rest == null) {
      stop = null;
    } else {
      onAbort(rest::destroy);
    }
    Objects.requireNonNull(response).resolve(received);
  }

  /**
   * Ends the attempt with an error, which may be the JDK's, Netty's or a {@link Refusal}. Safe from
   * any thread.
   *
   * @param stale whether the connection had been used before, and closed with no byte of a response
   */
  public void fail(Throwable error, boolean stale) {
    if (!context.isCurrent()) {
      context.execute(() -> fail(error, stale));
    } else if (!stale || retried || failure != null || !request().isRepeatable()) {
      failWith(error);
    } else {
      retried = true;
      retryDue = blocking;
      if (!blocking) {
        backend.send(this);
      }
    }
  }

  /** Aborts with {@code error}, and returns the first failure, which is the one to report. */
  Throwable failWith(Throwable error) {
    Throwable reason = failure != null ? failure : ClientErrors.translate(error, request);
    abort(reason);
    return reason;
  }

  /** Ends the call with {@code reason}, unless it has failed. Call it in the context. */
  @Override
  public void abort(Throwable reason) {
    if (failure != null) {
      return;
    }
    failure = reason;
    Consumer<Throwable> stopWork = stop;
    if (stopWork != null) {
      stopWork.accept(reason);
    }
    if (response != null) {
      response.reject(reason);
    }
    complete();
  }

  /** A piece of a streamed body has moved. */
  void onProgress() {
    if (isOpen()) {
      clock.set(timeout);
    }
  }

  void onUploaded(boolean last) {
    uploadEnded = last;
    onProgress();
  }

  void complete() {
    stop = null;
    clock.cancel();
    signalListener.cancel();
    finish();
    ReadStream<Bytes> body = request.stream();
    if (body != null && !uploadEnded) {
      body.destroy(failure);
    }
  }

  @Override
  protected String describe() {
    return "HTTP request " + request;
  }

  private final class Clock extends Deadline {
    @Override
    protected SerialContext context() {
      return context;
    }

    @Override
    protected void expire() {
      String detail = "timed out after " + timeout.toMillis() + " ms, " + request;
      abort(new AsyncException("ETIMEDOUT", detail));
    }
  }
}
