package io.triloop.bench.load;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;

/** Moves bytes over a non-blocking socket, keeping what a short write leaves over. */
sealed class Wire permits TlsWire {
  /** Takes received bytes, which are valid only during the call. */
  interface Receiver {
    void received(byte[] bytes, int length) throws IOException;
  }

  final SocketChannel channel;
  final Buffers buffers;
  private final SelectionKey key;
  private final ArrayDeque<ByteBuffer> unwritten = new ArrayDeque<>(0);

  Wire(SelectionKey key, Buffers buffers) {
    this.key = key;
    this.channel = (SocketChannel) key.channel();
    this.buffers = buffers;
  }

  /** Called once TCP has connected. */
  void connected() throws IOException {
    key.interestOps(SelectionKey.OP_READ);
  }

  /** Whether requests can be sent. */
  boolean isEstablished() {
    return channel.isConnected();
  }

  void send(ByteBuffer bytes) throws IOException {
    if (unwritten.isEmpty()) {
      channel.write(bytes);
    }
    while (bytes.hasRemaining()) {
      // In pieces, since the JDK copies all of a heap buffer on each attempt to write it.
      byte[] piece = new byte[Math.min(bytes.remaining(), Buffers.SIZE)];
      bytes.get(piece);
      unwritten.add(ByteBuffer.wrap(piece));
      key.interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
    }
  }

  /** Reads once, and returns false if the server has closed. */
  boolean receive(Receiver receiver) throws IOException {
    int count = channel.read(buffers.socketIn.clear());
    if (count > 0) {
      byte[] bytes = buffers.plainIn.array();
      buffers.socketIn.get(0, bytes, 0, count);
      receiver.received(bytes, count);
    }
    return count >= 0;
  }

  final void flush() throws IOException {
    for (ByteBuffer piece; (piece = unwritten.peek()) != null; unwritten.remove()) {
      channel.write(piece);
      if (piece.hasRemaining()) {
        return;
      }
    }
    key.interestOps(SelectionKey.OP_READ);
  }
}
