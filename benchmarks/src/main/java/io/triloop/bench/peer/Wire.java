package io.triloop.bench.peer;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.http.Input;
import io.triloop.spi.http.Output;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A blocking socket between the shared codec's input and output. */
final class Wire implements Closeable {
  private static final int BUFFER = 1024;

  final Input input = new Input();
  final Output output = new Output();
  private final SocketChannel channel;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
  private volatile boolean idle;

  Wire(SocketChannel channel) {
    this.channel = channel;
  }

  /** Blocks for more input, and returns false at its end. */
  boolean read() throws IOException {
    if (channel.read(buffer.clear()) < 0) {
      return false;
    }
    if (idle) {
      idle = false;
    }
    input.append(Bytes.copyOf(buffer.flip()));
    return true;
  }

  void flush() throws IOException {
    if (!output.isEmpty()) {
      for (Bytes piece : output.take()) {
        channel.write(
            ByteBuffer.wrap(RawBytes.array(piece), RawBytes.offset(piece), piece.length()));
      }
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
