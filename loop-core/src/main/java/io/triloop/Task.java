package io.triloop;

/** A piece of work that may throw. */
@FunctionalInterface
public interface Task {
  void run() throws Exception;
}
