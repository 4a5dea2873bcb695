package io.triloop.bench.server;

import io.triloop.http.Response;

/** A request that is answered with an error status, and this message as its body. */
public final class RouteException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public RouteException(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** For a route that this server was not set up for. */
  static RouteException needs(String what) {
    return new RouteException(404, "this route needs " + what);
  }

  public Response response() {
    return Response.text(status, body());
  }

  public String body() {
    return getMessage() + "\n";
  }

  public int status() {
    return status;
  }
}
