package io.triloop.http;

/** Answers requests on a thread that may block. */
@FunctionalInterface
public interface BlockingHttpHandler {
  Response handle(Request request) throws Exception;
}
