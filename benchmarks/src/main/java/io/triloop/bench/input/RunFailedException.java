package io.triloop.bench.input;

/**
 * A run that could not go on, for a reason that its message states in full. The command line prints
 * the message without a stack trace and exits with 1.
 */
public final class RunFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RunFailedException(String message) {
    super(message);
  }

  public RunFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
