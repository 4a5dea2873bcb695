package io.triloop.http;

import org.jspecify.annotations.Nullable;

/**
 * A server's final answer. Any status is a success to the client: a 404 fulfils its promise.
 *
 * @param reason the status text, which may be empty
 * @param <B> the body: {@code Bytes}, or a stream of them
 */
public record ClientResponse<B>(int status, String reason, Headers headers, B body) {
  /** Tells whether the status is from 200 to 299. */
  public boolean ok() {
    return status / 100 == 2;
  }

  /** Returns the header's first value, or null. The name's letter case does not matter. */
  public @Nullable String header(String name) {
    return headers.get(name);
  }

  @Override
  public String toString() {
    return "ClientResponse[" + status + " " + reason + "]";
  }
}
