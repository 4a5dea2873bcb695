package io.triloop.http;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.spi.http.ClientBackend;
import io.triloop.spi.http.ClientCall;
import io.triloop.stream.ReadStream;
import java.util.function.Function;

/**
 * An HTTP/1.1 client with a pool of keep-alive connections, to be shared by any number of contexts
 * and threads. Idle connections do not keep the runtime alive.
 *
 * <p>If a server closes a pooled connection just as it is reused, an idempotent request with no
 * streamed body is sent once more. Nothing else is retried, no redirect is followed, and no body is
 * decompressed.
 */
public final class HttpClient implements AutoCloseable {
  private final AbstractRuntime runtime;
  private final ClientOptions options;
  private final ClientBackend backend;
  private volatile boolean closed;

  HttpClient(AbstractRuntime runtime, ClientOptions options) {
    this.runtime = runtime;
    this.options = options;
    backend = runtime.network().httpClient(runtime, options);
  }

  /** Fetches {@code url} with {@code GET}. A bad URL rejects the promise. */
  public Promise<ClientResponse<Bytes>> get(String url) {
    return runtime.callerContext().call(() -> fetch(ClientRequest.get(url)));
  }

  /** As {@link #get}, in blocking style. */
  public ClientResponse<Bytes> getSync(String url) {
    return fetchSync(ClientRequest.get(url));
  }

  /** Sends the request, and fulfils once the whole response has arrived. */
  public Promise<ClientResponse<Bytes>> fetch(ClientRequest request) {
    return fetch(request, AbortSignal.NEVER);
  }

  /** As {@link #fetch(ClientRequest)}. An abort closes the connection that the request was on. */
  public Promise<ClientResponse<Bytes>> fetch(ClientRequest request, AbortSignal signal) {
    SerialContext context = runtime.callerContext();
    return context.call(() -> begin(context, request, signal).fetch());
  }

  /** As {@link #fetch(ClientRequest)}, in blocking style. */
  public ClientResponse<Bytes> fetchSync(ClientRequest request) {
    return fetchSync(request, AbortSignal.NEVER);
  }

  /** As {@link #fetch(ClientRequest, AbortSignal)}, in blocking style. */
  public ClientResponse<Bytes> fetchSync(ClientRequest request, AbortSignal signal) {
    return block(request, signal, ClientCall::fetchSync);
  }

  /**
   * Sends the request, and fulfils once the response's headers have arrived. The body holds its
   * connection until it is read to the end, closed, or left unread for the request's time-out.
   */
  public Promise<ClientResponse<ReadStream<Bytes>>> stream(ClientRequest request) {
    return stream(request, AbortSignal.NEVER);
  }

  /** As {@link #stream(ClientRequest)}. The signal counts until the body has ended. */
  public Promise<ClientResponse<ReadStream<Bytes>>> stream(
      ClientRequest request, AbortSignal signal) {
    SerialContext context = runtime.callerContext();
    return context.call(() -> begin(context, request, signal).stream());
  }

  /** As {@link #stream(ClientRequest)}, in blocking style. */
  public ClientResponse<ReadStream<Bytes>> streamSync(ClientRequest request) {
    return streamSync(request, AbortSignal.NEVER);
  }

  /** As {@link #stream(ClientRequest, AbortSignal)}, in blocking style. */
  public ClientResponse<ReadStream<Bytes>> streamSync(ClientRequest request, AbortSignal signal) {
    return block(request, signal, ClientCall::streamSync);
  }

  private <T> T block(ClientRequest request, AbortSignal signal, Function<ClientCall, T> wait) {
    // A thread outside any context gets one of its own, so that such threads do not take turns.
    LockContext context =
        runtime.currentContext() instanceof LockContext own ? own : new LockContext(runtime);
    return context.within(() -> wait.apply(begin(context, request, signal)));
  }

  private ClientCall begin(SerialContext context, ClientRequest request, AbortSignal signal) {
    ClientCall call = new ClientCall(context, backend, options, request);
    if (closed) {
      call.abort(Errors.destroyed("the HTTP client"));
    } else {
      call.begin(signal);
    }
    return call;
  }

  /** Refuses new requests, and closes each connection once it has no more work. */
  @Override
  public void close() {
    closed = true;
    backend.close();
  }

  boolean isClosed() {
    return closed;
  }
}
