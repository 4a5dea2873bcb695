package io.triloop.spi;

import io.triloop.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A transport whose reads and writes can also run on the caller's own thread. They are called in
 * its context, release that while they block, and count as the one outstanding read or write.
 */
public interface BlockingTransport extends Transport {
  @Override
  LockContext context();

  /** Returns at least one byte, or null once the peer has ended its side. */
  @Nullable Bytes readDirect() throws IOException;

  /**
   * Tells, without waiting, that the peer has neither sent nor closed. No read or write may be
   * outstanding. After a no, the transport is fit only to be closed.
   */
  boolean isQuiet();

  /** Returns once all has been taken. A long write calls its listener's {@code onProgress}. */
  void writeDirect(Bytes... chunks) throws IOException;
}
