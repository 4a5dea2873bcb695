package io.triloop;

import org.jspecify.annotations.Nullable;

/** Every failure of the API. Its {@link #code} is Node's, and the same on every runtime. */
public final class AsyncException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  /** Makes a failure whose message is {@code "code: detail"}. */
  public AsyncException(String code, String detail) {
    this(code, detail, null);
  }

  /** Makes a failure whose message is {@code "code: detail"}. */
  public AsyncException(String code, String detail, @Nullable Throwable cause) {
    super(code + ": " + detail, cause);
    this.code = code;
  }

  /** Returns the kind of failure, such as {@code ENOENT} or {@code ECONNREFUSED}. */
  public String code() {
    return code;
  }

  /** Tells whether {@code error} is a failure of the API with this code. */
  public static boolean hasCode(@Nullable Throwable error, String code) {
    return error instanceof AsyncException failure && failure.code.equals(code);
  }
}
