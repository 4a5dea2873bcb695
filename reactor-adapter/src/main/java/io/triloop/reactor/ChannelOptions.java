package io.triloop.reactor;

import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.channel.RecvByteBufAllocator;
import io.triloop.net.SocketOptions;

/** Says what {@link SocketOptions} mean to Netty, for servers and clients alike. */
final class ChannelOptions {
  /** Returns a copy of an immutable Reactor Netty builder, with one option set. */
  interface Setter<B> {
    <V> B with(B builder, ChannelOption<V> key, V value);
  }

  /** Netty's default, which holds only settings, but which it would make anew for each channel. */
  private static final RecvByteBufAllocator READ_SIZES =
      new AdaptiveRecvByteBufAllocator().maxMessagesPerRead(16);

  private ChannelOptions() {}

  static <B> B apply(SocketOptions options, B builder, Setter<B> setter) {
    B result = setter.with(builder, ChannelOption.ALLOW_HALF_CLOSURE, true);
    result = setter.with(result, ChannelOption.TCP_NODELAY, options.noDelay());
    result = setter.with(result, ChannelOption.RECVBUF_ALLOCATOR, READ_SIZES);
    if (options.bufferSize() > 0) {
      result = setter.with(result, ChannelOption.SO_SNDBUF, options.bufferSize());
      result = setter.with(result, ChannelOption.SO_RCVBUF, options.bufferSize());
    }
    return result;
  }
}
