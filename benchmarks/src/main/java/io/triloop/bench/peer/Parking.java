package io.triloop.bench.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.locks.LockSupport;

/**
 * How a peer on virtual threads waits in place of I/O. {@code Thread.sleep} would leave the
 * thread's park permit set, as I/O does not, and the next socket read would then try twice.
 */
final class Parking {
  private Parking() {}

  static void sleep(long millis) throws InterruptedException {
    long deadline = System.nanoTime() + MILLISECONDS.toNanos(millis);
    for (long left; (left = deadline - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
