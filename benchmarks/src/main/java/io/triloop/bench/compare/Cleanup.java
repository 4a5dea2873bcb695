package io.triloop.bench.compare;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Things to close, last first and once each, by whichever comes first: their owner or Ctrl-C. */
final class Cleanup implements Closeable {
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private boolean closed;

  /** Takes a resource over. If it is too late for that, closes it and throws. */
  <T extends AutoCloseable> T add(T resource) throws IOException {
    synchronized (this) {
      resources.push(resource);
      if (!closed) {
        return resource;
      }
    }
    close();
    throw new InterruptedIOException("the run is stopping");
  }

  @Override
  public void close() throws IOException {
    IOException failure = null;
    for (AutoCloseable resource; (resource = next()) != null; ) {
      try {
        resource.close();
      } catch (Exception e) {
        failure = new IOException("could not clean up: " + e.getMessage(), e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private synchronized @Nullable AutoCloseable next() {
    closed = true;
    return resources.poll();
  }
}
