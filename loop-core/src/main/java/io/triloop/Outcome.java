package io.triloop;

import org.jspecify.annotations.Nullable;

/** How a promise settled: with an error, or, if that is null, with a value. */
public record Outcome<T extends @Nullable Object>(@Nullable T value, @Nullable Throwable error) {
  public boolean isFulfilled() {
    return error == null;
  }
}
