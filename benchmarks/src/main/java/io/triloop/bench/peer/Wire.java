package io.triloop.bench.peer;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.PacedReads;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A blocking socket, in the terms of the shared codec. */
final class Wire implements Closeable {
  private static final int BUFFER = 1024;

  private final SocketChannel channel;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
  private final PacedReads reads = new PacedReads();
  private volatile boolean idle;

  Wire(SocketChannel channel) {
    this.channel = channel;
  }

  /** Blocks for more input, or returns null at its end. */
  @Nullable Bytes read() throws IOException {
    if (reads.read(channel, buffer.clear()) < 0) {
      return null;
    }
    if (idle) {
      idle = false;
    }
    return Bytes.copyOf(buffer.flip());
  }

  void write(Bytes... pieces) throws IOException {
    for (Bytes piece : pieces) {
      channel.write(ByteBuffer.wrap(RawBytes.array(piece), RawBytes.offset(piece), piece.length()));
    }
  }

  boolean wasIdleSinceLastAsked() {
    boolean was = idle;
    idle = true;
    return was;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
