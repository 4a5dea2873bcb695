package io.triloop.spi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * One channel's blocking reads, spared the JDK's poller while the carriers are busy.
 *
 * <p>A read right after an answer finds nothing, so the JDK registers the socket, parks, and reads
 * again: three system calls for one. If other threads are waiting to run, the peer has usually
 * spoken by the time they have all had a turn. So this yields first for as long as that pays, and
 * tries it ever more rarely while it does not.
 */
public final class PacedReads {
  /** A read that took longer has parked. */
  private static final long AT_ONCE_NANOS = 12_000;

  private static final int FIRST_TRY = 8;
  private static final int LONGEST_PAUSE = 64;
  private static final int YIELDS_IN_A_ROW = 32;

  private int readsUntilTry = FIRST_TRY;
  private int pause;
  private int yields;

  /** Reads as the channel does. It is for one thread at a time. */
  @SuppressWarnings("ThreadPriorityCheck")
  public int read(SocketChannel channel, ByteBuffer buffer) throws IOException {
    if (readsUntilTry > 0) {
      readsUntilTry--;
      return channel.read(buffer);
    }
    if (++yields % YIELDS_IN_A_ROW == 0) {
      LockContext.giveWay();
    } else if (Thread.currentThread().isVirtual()) {
      Thread.yield();
    }
    long started = System.nanoTime();
    int count = channel.read(buffer);
    if (System.nanoTime() - started < AT_ONCE_NANOS) {
      pause /= 2;
    } else {
      yields = 0;
      readsUntilTry = pause;
      pause = Math.min(2 * pause + 1, LONGEST_PAUSE);
    }
    return count;
  }
}
