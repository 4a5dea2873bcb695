package io.triloop;

import org.jspecify.annotations.Nullable;

/** A function that may throw. */
@FunctionalInterface
public interface Fn<T extends @Nullable Object, R extends @Nullable Object> {
  R apply(T value) throws Exception;
}
