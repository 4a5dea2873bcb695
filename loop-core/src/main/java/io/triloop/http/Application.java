package io.triloop.http;

import io.triloop.Promise;

/**
 * An HTTP application that {@code triloop compare --app} can measure on every runtime.
 *
 * <p>The class must be public, with a public constructor that takes an {@link
 * io.triloop.AsyncRuntime} or nothing. It is made once, on a thread that may block, before the
 * server listens. Requests of different connections may be handled in parallel.
 */
@FunctionalInterface
public interface Application {
  /** Answers without blocking, as an {@link HttpHandler} does. */
  Promise<Response> handle(Request request) throws Exception;

  /**
   * Gives the same answer on a thread that may block, as a {@link BlockingHttpHandler} does.
   * Override it to have virtual threads measured in their own style.
   */
  default Response handleBlocking(Request request) throws Exception {
    return handle(request).await();
  }
}
