package io.triloop.bench.server;

/** A server that listens, and how to stop it. */
public record Running(int port, Runnable stop) implements AutoCloseable {
  @Override
  public void close() {
    stop.run();
  }
}
