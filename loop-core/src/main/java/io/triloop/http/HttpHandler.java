package io.triloop.http;

import io.triloop.Promise;

/** Answers requests without blocking. */
@FunctionalInterface
public interface HttpHandler {
  Promise<Response> handle(Request request) throws Exception;
}
