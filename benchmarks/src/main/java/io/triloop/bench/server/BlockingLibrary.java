package io.triloop.bench.server;

import io.triloop.http.Response;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Stands in for a client library that blocks its caller, as an old database driver does. */
final class BlockingLibrary {
  private final Queue<Object> idleSessions = new ConcurrentLinkedQueue<>();

  /**
   * Blocks on a session that no other caller has, so its monitor is never contended.
   *
   * @param inMonitor whether to hold that monitor meanwhile, which pins a carrier before Java 24
   */
  Response call(long millis, boolean inMonitor) throws InterruptedException {
    Object idle = idleSessions.poll();
    Object session = idle == null ? new Object() : idle;
    if (inMonitor) {
      synchronized (session) {
        Thread.sleep(millis);
      }
    } else {
      Thread.sleep(millis);
    }
    idleSessions.add(session);
    return Routes.hello();
  }
}
