package io.triloop.reactor;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.triloop.Promise;
import io.triloop.net.ListenOptions;
import io.triloop.spi.AcceptFailures;
import io.triloop.spi.Network;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import reactor.netty.transport.ServerTransport;

/** A bound Reactor Netty server. It sits before the acceptor, to hear when accepting fails. */
final class ReactorListener extends ChannelInboundHandlerAdapter implements Network.Listener {
  /**
   * On epoll, Netty takes each accept for a short read and stops. At one connection a turn, a busy
   * loop would leave new clients in the backlog for many seconds.
   */
  private static final RecvByteBufAllocator ACCEPTS =
      new ServerChannelRecvByteBufAllocator().respectMaybeMoreData(false).maxMessagesPerRead(64);

  private final Channel channel;
  private final NettyContext loop;
  private final InetSocketAddress address;
  private final AcceptFailures failures = new AcceptFailures();
  private boolean recovering;

  private ReactorListener(Channel channel) {
    this.channel = channel;
    loop = NettyContext.of(channel);
    address = (InetSocketAddress) channel.localAddress();
    channel.pipeline().addFirst(this);
  }

  /** Binds a TCP or HTTP server, which accepts on the caller's loop. */
  static <S extends ServerTransport<S, ?>> Promise<Network.Listener> bind(
      Loops loops, S server, InetSocketAddress address, ListenOptions options) {
    NettyContext loop = loops.servingCaller();
    S configured =
        ChannelOptions.apply(options.socket(), server, ServerTransport::childOption)
            .runOn(loops.resources(loop, address), true)
            .bindAddress(() -> address)
            .option(ChannelOption.SO_BACKLOG, options.backlog())
            .option(ChannelOption.RECVBUF_ALLOCATOR, ACCEPTS);
    int bufferSize = options.socket().bufferSize();
    // The window is agreed before a connection is accepted.
    S sized = bufferSize > 0 ? configured.option(ChannelOption.SO_RCVBUF, bufferSize) : configured;
    return Ports.open(loop, sized.bind().map(bound -> new ReactorListener(bound.channel())));
  }

  /** Reactor Netty's own handling is to pause for a whole second, and to tell nobody. */
  @Override
  public void exceptionCaught(ChannelHandlerContext handler, Throwable error) {
    failures.onFailure(error);
    recovering = true;
    channel.config().setAutoRead(false);
    loop.schedule(AcceptFailures.PAUSE.toNanos(), this::resume);
  }

  private void resume() {
    if (channel.isOpen()) {
      channel.config().setAutoRead(true);
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext handler) {
    if (recovering) {
      // Netty reports a burst's failure after its end.
      loop.postEvent(this::reportIfRecovered);
    }
  }

  private void reportIfRecovered() {
    if (channel.config().isAutoRead()) {
      recovering = false;
      failures.onRecovery(address);
    }
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public Promise<@Nullable Void> close() {
    return Ports.close(channel);
  }
}
