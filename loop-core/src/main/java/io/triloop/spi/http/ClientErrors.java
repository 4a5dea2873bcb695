package io.triloop.spi.http;

import io.triloop.AsyncException;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.spi.Errors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.concurrent.CompletionException;

/** How an HTTP client's requests fail, in the same words on every runtime. */
public final class ClientErrors {
  private ClientErrors() {}

  /** Returns the failure of a connection that ended before its response did. */
  public static IOException hangUp() {
    return new EOFException();
  }

  /** Returns the failure of a request that may not wait for a connection. */
  public static AsyncException queueFull(Origin origin, ClientOptions options) {
    return new AsyncException(
        "ERR_HTTP_QUEUE_FULL",
        "all %d connections to %s are busy, and %d requests are waiting"
            .formatted(options.maxConnections(), origin, options.maxWaiting()));
  }

  static Throwable translate(Throwable error, ClientRequest request) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return translate(error.getCause(), request); // A checked error, out of await().
    }
    if (error instanceof Refusal refusal) {
      String code = refusal.status() == 431 ? "HPE_HEADER_OVERFLOW" : "ERR_HTTP_BAD_RESPONSE";
      return new AsyncException(code, refusal.getMessage() + ", in the response to " + request);
    }
    if (error instanceof ClosedByInterruptException) {
      return new AsyncException("ABORT_ERR", "the waiting thread was interrupted", error);
    }
    if (!(error instanceof IOException io)) {
      return error;
    }
    AsyncException coded = Errors.translate(io, "request", request);
    // Whether a read or a write is first to notice that the server has gone is chance.
    return error instanceof EOFException || coded.code().equals("EPIPE")
        ? new AsyncException(
            "ECONNRESET", "the server hung up before the end of the response to " + request, error)
        : coded;
  }
}
