package io.triloop.reactor;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.triloop.Bytes;
import io.triloop.RawBytes;

/** Copies between Netty's pooled buffers and {@link Bytes}, so that no reference count escapes. */
final class Buffers {
  private Buffers() {}

  /** Copies what is readable. The buffer is still the caller's to release. */
  static Bytes copy(ByteBuf buffer) {
    return RawBytes.wrap(ByteBufUtil.getBytes(buffer));
  }

  /** As {@link #copy(ByteBuf)}, but without the copy where no pool will use the memory again. */
  static Bytes share(ByteBuf buffer) {
    return buffer.hasArray() && buffer.alloc() == UnpooledByteBufAllocator.DEFAULT
        ? RawBytes.wrap(
            buffer.array(), buffer.arrayOffset() + buffer.readerIndex(), buffer.readableBytes())
        : copy(buffer);
  }

  /** Returns a view of {@code data}, for a handler that only reads it. */
  static ByteBuf wrap(Bytes data) {
    return Unpooled.wrappedBuffer(RawBytes.array(data), RawBytes.offset(data), data.length());
  }

  /** Returns a buffer that {@code channel} can write without another copy. */
  static ByteBuf copy(Bytes data, Channel channel) {
    return append(channel.alloc().ioBuffer(data.length()), data, data.length());
  }

  /** Adds the first {@code length} bytes of {@code data} to {@code buffer}. */
  static ByteBuf append(ByteBuf buffer, Bytes data, int length) {
    return buffer.writeBytes(RawBytes.array(data), RawBytes.offset(data), length);
  }
}
