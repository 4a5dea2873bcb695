package io.triloop.vthread;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.PacedReads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a blocking channel. A blocked read holds its buffer for as long as the peer is silent, so
 * this only ever waits with a small one. When that fills, it asks the kernel how much more there
 * is, and takes it in an array of just that size.
 */
final class ChannelReader {
  private static final int WAITING_SIZE = 1024;

  /** For a peer whose messages just outgrow the first size, as a browser's requests do. */
  private static final int GROWN_SIZE = 2048;

  private static final int LARGEST_READ = 64 * 1024;

  private final SocketChannel channel;
  private ByteBuffer small = ByteBuffer.allocate(WAITING_SIZE);
  private final PacedReads reads = new PacedReads();
  private boolean moreIsLikely;

  ChannelReader(SocketChannel channel) {
    this.channel = channel;
  }

  /** Blocks for at least one byte, or returns null at the end. */
  @Nullable Bytes read() throws IOException {
    int ready = moreIsLikely ? available() : 0;
    if (ready > 0) {
      return readReady(0, ready);
    }
    int count = reads.read(channel, small.clear());
    moreIsLikely = false;
    return count < 0 ? null : readReady(count, count == small.capacity() ? available() : 0);
  }

  /** Returns what the small buffer holds, followed by bytes that are known to be in the kernel. */
  private Bytes readReady(int held, int ready) throws IOException {
    if (ready == 0) {
      return RawBytes.wrap(Arrays.copyOf(small.array(), held));
    }
    ByteBuffer all = ByteBuffer.allocate(held + Math.min(ready, LARGEST_READ - held));
    channel.read(all.put(small.array(), 0, held));
    if (held > 0 && all.position() < GROWN_SIZE) {
      small = ByteBuffer.allocate(GROWN_SIZE);
    }
    moreIsLikely = all.position() == LARGEST_READ;
    return RawBytes.wrap(all.array(), 0, all.position());
  }

  private int available() throws IOException {
    return channel.socket().getInputStream().available();
  }
}
