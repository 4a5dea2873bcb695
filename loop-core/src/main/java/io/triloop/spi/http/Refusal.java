package io.triloop.spi.http;

import io.triloop.AsyncException;
import io.triloop.http.Response;

/** Why a peer's message is not accepted. It has no stack trace, since peers can cause many. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  private final int status;

  /** Takes the status with which a server answers, and a cause that quotes nothing of the peer. */
  public Refusal(int status, String cause) {
    super(cause, null, false, false);
    this.status = status;
  }

  /** Refuses a message that breaks the grammar. */
  public static Refusal malformed(String cause) {
    return new Refusal(400, cause);
  }

  public int status() {
    return status;
  }

  /** Returns a server's answer. */
  public Response response() {
    return Response.text(status, Statuses.reason(status) + ": " + getMessage() + "\n");
  }

  /** Returns the error that a handler sees. */
  public AsyncException toRequestError() {
    String code =
        switch (status) {
          case 408 -> "ERR_HTTP_REQUEST_TIMEOUT";
          case 413 -> "ERR_HTTP_BODY_TOO_LARGE";
          default -> "ERR_HTTP_BAD_REQUEST";
        };
    return new AsyncException(code, String.valueOf(getMessage()), this);
  }
}
