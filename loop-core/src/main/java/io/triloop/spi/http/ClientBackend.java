package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.http.ClientResponse;
import io.triloop.http.Headers;
import io.triloop.stream.ReadStream;
import org.jspecify.annotations.Nullable;

/**
 * A pool of connections that makes one attempt at a request. It keeps to the options' limits on
 * connections, waiting, idling, connecting and header size; all else is {@link ClientCall}'s job.
 * It never retries, and its idle connections keep nothing alive.
 */
public interface ClientBackend {
  /**
   * A final response, as far as it has come.
   *
   * @param first the start of the body, which may be empty
   * @param rest null if that was all. It has one reader, and destroying it closes the connection.
   */
  record Received(
      int status, String reason, Headers headers, Bytes first, @Nullable ReadStream<Bytes> rest) {
    <B> ClientResponse<B> with(B body) {
      return new ClientResponse<>(status, reason, headers, body);
    }
  }

  /**
   * Starts an attempt, in the call's context. It says through {@link ClientCall#onAbort} how to
   * give up, and ends with {@link ClientCall#respond} or {@link ClientCall#fail}.
   *
   * <p>An early response below 300 that keeps the connection alive does not end before the request
   * has been sent whole. The end of any other cuts the request short.
   */
  void send(ClientCall call);

  /** As {@link #send}, for a caller that is about to wait, and whose thread may do the work. */
  default void sendBlocking(ClientCall call) {
    send(call);
  }

  /** Closes each connection once it has no more work. Safe from any thread. */
  void close();
}
