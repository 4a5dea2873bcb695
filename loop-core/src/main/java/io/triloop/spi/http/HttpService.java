package io.triloop.spi.http;

import io.triloop.Promise;
import io.triloop.http.BlockingHttpHandler;
import io.triloop.http.HttpHandler;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.spi.AbstractRuntime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a server serves, and within which limits.
 *
 * @param handler the user's, or one that runs the user's blocking handler on a thread of its own
 * @param blockingHandler the user's, if it is of that style, for a connection that has a thread
 */
public record HttpService(
    ServerOptions options, HttpHandler handler, @Nullable BlockingHttpHandler blockingHandler) {

  public static HttpService of(ServerOptions options, HttpHandler handler) {
    return new HttpService(options, Objects.requireNonNull(handler), null);
  }

  public static HttpService blocking(
      AbstractRuntime runtime, ServerOptions options, BlockingHttpHandler handler) {
    Objects.requireNonNull(handler);
    return new HttpService(
        options, request -> runtime.spawn(() -> handler.handle(request)), handler);
  }

  /** Calls the handler, and turns what it throws into a rejection. */
  public Promise<Response> handle(Request request) {
    try {
      return Objects.requireNonNull(handler.handle(request), "the handler returned no promise");
    } catch (Throwable e) {
      return Promise.reject(e);
    }
  }
}
