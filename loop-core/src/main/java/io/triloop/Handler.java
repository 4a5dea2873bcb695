package io.triloop;

import org.jspecify.annotations.Nullable;

/** A consumer that may throw. */
@FunctionalInterface
public interface Handler<T extends @Nullable Object> {
  void handle(T value) throws Exception;
}
