package io.triloop.bench.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.ReferenceCountUtil;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.NettySettings;
import io.triloop.bench.server.Parameter;
import io.triloop.bench.server.RouteException;
import io.triloop.bench.server.Running;
import io.triloop.bench.server.ServerArguments;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * {@code /plaintext} and {@code /delay} on bare Netty. It is also the scenarios' backend, and so
 * counts the delays that it began, and those whose client left first.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel.
final class NettyPeer {
  private final LongAdder calls = new LongAdder();
  private final LongAdder cancelled = new LongAdder();

  private NettyPeer() {}

  static Running start(ServerArguments arguments, ServerControl control) {
    NettySettings.apply(control);
    NettyPeer peer = new NettyPeer();
    boolean epoll = Epoll.isAvailable();
    int loops = Runtime.getRuntime().availableProcessors();
    var group =
        new MultiThreadIoEventLoopGroup(
            loops, epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    var limits =
        new HttpDecoderConfig()
            .setMaxHeaderSize(arguments.options().maxHeaderBytes())
            .setMaxInitialLineLength(arguments.options().maxHeaderBytes());
    Channel listener =
        new ServerBootstrap()
            .group(group)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, arguments.options().listen().backlog())
            .childOption(ChannelOption.TCP_NODELAY, arguments.options().listen().socket().noDelay())
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new ReadTimeoutHandler(
                                arguments.options().keepAliveTimeout().toMillis(), MILLISECONDS),
                            new HttpResponseEncoder(),
                            new HttpRequestDecoder(limits),
                            peer.new Exchanges());
                  }
                })
            .bind(arguments.address())
            .syncUninterruptibly()
            .channel();
    control
        .own("loops", loops)
        .own("transport", epoll ? "epoll" : "nio")
        .counter("calls", peer.calls::sum)
        .counter("cancelled", peer.cancelled::sum);
    return new Running(
        ((InetSocketAddress) listener.localAddress()).getPort(),
        () -> group.shutdownGracefully(0, 0, MILLISECONDS).syncUninterruptibly());
  }

  /** Answers one connection's requests, in order. */
  private final class Exchanges extends ChannelInboundHandlerAdapter {
    private final Queue<HttpRequest> pipelined = new ArrayDeque<>(0);
    private @Nullable Future<?> delay;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (message instanceof HttpRequest request) {
        if (delay == null) {
          answer(context, request);
        } else {
          pipelined.add(request);
        }
      }
      ReferenceCountUtil.release(message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      context.flush();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (delay != null && delay.cancel(false)) {
        cancelled.increment();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
      context.close();
    }

    private void answer(ChannelHandlerContext context, HttpRequest request) {
      try {
        if (request.decoderResult().isFailure()) {
          throw new RouteException(400, "malformed request");
        }
        NettyHttp.requireOneHost(request.protocolVersion(), request.headers());
        boolean keepAlive = HttpUtil.isKeepAlive(request);
        String target = request.method().equals(HttpMethod.GET) ? request.uri() : "";
        if (target.equals("/plaintext")) {
          send(context, HttpResponseStatus.OK, NettyHttp.hello(), keepAlive);
        } else if (target.startsWith("/delay?")) {
          long millis = Parameter.WAIT.inTarget(target);
          calls.increment();
          delay =
              context.executor().schedule(() -> endDelay(context, keepAlive), millis, MILLISECONDS);
        } else {
          throw new RouteException(404, "no such route");
        }
      } catch (RouteException refusal) {
        send(
            context,
            HttpResponseStatus.valueOf(refusal.status()),
            NettyHttp.text(refusal.body()),
            false);
      }
    }

    private void endDelay(ChannelHandlerContext context, boolean keepAlive) {
      delay = null;
      send(context, HttpResponseStatus.OK, NettyHttp.hello(), keepAlive);
      while (delay == null && !pipelined.isEmpty()) {
        answer(context, pipelined.remove());
      }
      context.flush();
    }

    private static void send(
        ChannelHandlerContext context, HttpResponseStatus status, ByteBuf body, boolean keepAlive) {
      var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
      NettyHttp.describe(response.headers(), body);
      if (keepAlive) {
        context.write(response, context.voidPromise());
      } else {
        HttpUtil.setKeepAlive(response, false);
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
      }
    }
  }
}
