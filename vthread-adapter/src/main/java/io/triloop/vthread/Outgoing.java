package io.triloop.vthread;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * What is left of one write. It goes to the channel in bounded pieces, because the JDK copies each
 * heap buffer to a direct one of the same size, which it then keeps for the life of the thread.
 */
final class Outgoing {
  /** Room for a stream's 64 KiB item together with the headers and framing around it. */
  private static final int PLATFORM_PIECE = 72 * 1024;

  /** Virtual threads share their carrier's buffer, and so can afford fewer, larger calls. */
  private static final int VIRTUAL_PIECE = 136 * 1024;

  /** Up to here, joining chunks costs less than a gathering write and a direct buffer for each. */
  private static final int JOINED_AVERAGE = 2048;

  private final Bytes[] chunks;
  private int first;

  /** Takes over the array. */
  Outgoing(Bytes[] chunks) {
    this.chunks = chunks;
    skip(0);
  }

  boolean isDone() {
    return first == chunks.length;
  }

  /** Offers the next piece once, and returns how much of it the kernel took. */
  int writeTo(SocketChannel channel) throws IOException {
    int largest = Thread.currentThread().isVirtual() ? VIRTUAL_PIECE : PLATFORM_PIECE;
    int end = first;
    int size = 0;
    while (end < chunks.length && size < largest) {
      size += Math.min(chunks[end++].length(), largest - size);
    }
    int count = end - first;
    int taken;
    if (count == 1) {
      taken = channel.write(view(chunks[first], size));
    } else if (count > 4 || size / count <= JOINED_AVERAGE) {
      taken = channel.write(joined(size));
    } else {
      taken = (int) channel.write(views(count, size));
    }
    skip(taken);
    return taken;
  }

  private static ByteBuffer view(Bytes chunk, int limit) {
    return ByteBuffer.wrap(
        RawBytes.array(chunk), RawBytes.offset(chunk), Math.min(chunk.length(), limit));
  }

  private ByteBuffer joined(int size) {
    ByteBuffer piece = ByteBuffer.allocate(size);
    for (int i = first; piece.hasRemaining(); i++) {
      piece.put(view(chunks[i], piece.remaining()));
    }
    return piece.flip();
  }

  private ByteBuffer[] views(int count, int size) {
    ByteBuffer[] views = new ByteBuffer[count];
    for (int i = 0; i < count; i++) {
      views[i] = view(chunks[first + i], size);
      size -= views[i].remaining();
    }
    return views;
  }

  private void skip(int count) {
    for (; first < chunks.length && count >= chunks[first].length(); first++) {
      count -= chunks[first].length();
    }
    if (count > 0) {
      chunks[first] = chunks[first].slice(count);
    }
  }
}
