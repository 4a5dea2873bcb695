package io.triloop.reactor;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;

/**
 * Gives the socket Netty's pooled direct buffers, and a codec plain arrays. What the codec encodes
 * goes to a gate and not to the socket, and {@link Buffers#share} takes an array without a copy.
 */
final class CodecAllocator extends AbstractByteBufAllocator {
  static final CodecAllocator INSTANCE = new CodecAllocator();

  private CodecAllocator() {
    super(false);
  }

  @Override
  protected ByteBuf newHeapBuffer(int capacity, int most) {
    return UnpooledByteBufAllocator.DEFAULT.heapBuffer(capacity, most);
  }

  @Override
  protected ByteBuf newDirectBuffer(int capacity, int most) {
    return ByteBufAllocator.DEFAULT.directBuffer(capacity, most);
  }

  @Override
  public boolean isDirectBufferPooled() {
    return ByteBufAllocator.DEFAULT.isDirectBufferPooled();
  }
}
