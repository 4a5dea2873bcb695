package io.triloop.reactor;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Channels;
import io.triloop.spi.SerialContext;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import reactor.netty.resources.LoopResources;

/** One runtime's Netty event loops, and the channels that suit them. */
final class Loops {
  private final boolean epoll = LoopResources.DEFAULT_NATIVE && Epoll.isAvailable();
  private final AbstractRuntime runtime;
  private final List<NettyContext> contexts = new ArrayList<>();
  private final EventLoopGroup group;

  Loops(AbstractRuntime runtime, int count) {
    this.runtime = runtime;
    group =
        new MultiThreadIoEventLoopGroup(
            count, epoll ? SteadyEpoll.newFactory() : NioIoHandler.newFactory()) {
          @Override
          protected IoEventLoop newChild(Executor unused, IoHandlerFactory io, Object... args) {
            String name = "triloop-reactor-" + transportName() + "-" + contexts.size();
            NettyContext context = new NettyContext(runtime, this, io, name);
            contexts.add(context);
            return context.eventLoop();
          }
        };
  }

  String transportName() {
    return epoll ? "epoll" : "nio";
  }

  EventLoopGroup group() {
    return group;
  }

  List<NettyContext> contexts() {
    return contexts;
  }

  /** Returns {@code context} if it is a loop. Blocking code is served by one of them, for life. */
  NettyContext serving(SerialContext context) {
    return context instanceof NettyContext loop
        ? loop
        : contexts.get(Math.floorMod(System.identityHashCode(context), contexts.size()));
  }

  NettyContext servingCaller() {
    return serving(runtime.callerContext());
  }

  /** Puts each new connection of a pool on the loop that asks for it. */
  LoopResources callersLoop() {
    return useNative -> servingCaller().eventLoop();
  }

  /** Puts a socket for {@code address} on {@code home}, and what it accepts on every loop. */
  LoopResources resources(NettyContext home, InetSocketAddress address) {
    // The default family would make a server on 0.0.0.0 answer over IPv6 too.
    SocketProtocolFamily family = SocketProtocolFamily.of(Channels.family(address));
    return new LoopResources() {
      @Override
      public EventLoopGroup onServer(boolean useNative) {
        return group;
      }

      @Override
      public EventLoopGroup onServerSelect(boolean useNative) {
        return home.eventLoop();
      }

      @Override
      public EventLoopGroup onClient(boolean useNative) {
        return home.eventLoop();
      }

      @Override
      public <C extends Channel> C onChannel(Class<C> type, EventLoopGroup unused) {
        return type.cast(newChannel(type, family));
      }
    };
  }

  private Channel newChannel(Class<? extends Channel> type, SocketProtocolFamily family) {
    SelectorProvider nio = SelectorProvider.provider();
    if (type == ServerSocketChannel.class) {
      return epoll ? new EpollServerSocketChannel(family) : new NioServerSocketChannel(nio, family);
    }
    if (type == DatagramChannel.class) {
      return epoll ? new EpollDatagramChannel(family) : new NioDatagramChannel(nio, family);
    }
    return epoll ? new EpollSocketChannel(family) : new NioSocketChannel(nio, family);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The threads are joined instead.
  void stop() throws InterruptedException {
    group.shutdownGracefully(0, 0, SECONDS);
    for (NettyContext context : contexts) {
      context.join();
    }
  }
}
