package io.triloop.reactor;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.AbstractNioChannel.NioUnsafe;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.net.Datagram;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.SerialContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.netty.udp.UdpServer;

/** A UDP socket from Reactor Netty's {@link UdpServer}, which reads one datagram a request. */
@SuppressWarnings("FutureReturnValueIgnored") // Listeners are added for their effect.
final class NettyDatagram extends SimpleChannelInboundHandler<DatagramPacket>
    implements DatagramTransport {
  private final Channel channel;
  private final NettyContext loop;
  private final InetSocketAddress address;
  private @Nullable Deferred<Datagram> receiver;

  private NettyDatagram(Channel channel) {
    this.channel = channel;
    loop = NettyContext.of(channel);
    address = (InetSocketAddress) channel.localAddress();
    channel.pipeline().addFirst(this);
  }

  static Promise<DatagramTransport> bind(Loops loops, InetSocketAddress address) {
    NettyContext loop = loops.servingCaller();
    BindFailure failure = new BindFailure();
    return Ports.open(
        loop,
        UdpServer.create()
            .runOn(loops.resources(loop, address), true)
            .bindAddress(() -> address)
            .option(
                ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(LARGEST_DATAGRAM))
            .doOnChannelInit((observer, channel, remote) -> channel.pipeline().addFirst(failure))
            .bind()
            .onErrorMap(error -> Objects.requireNonNullElse(failure.cause(), error))
            .map(connection -> new NettyDatagram(connection.channel())));
  }

  @Override
  public Promise<Datagram> receive() {
    Deferred<Datagram> next = new Deferred<>(loop);
    receiver = next;
    channel.read();
    return next.promise();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext handler, DatagramPacket packet) {
    answer(new Datagram(Buffers.copy(packet.content()), packet.sender()), null);
  }

  // Netty's epoll forgets a read that was asked for while it delivered the last one.
  @Override
  public void channelReadComplete(ChannelHandlerContext handler) {
    if (receiver != null) {
      channel.read();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext handler, Throwable error) {
    answer(null, NettyErrors.unwrap(error));
  }

  private void answer(@Nullable Datagram datagram, @Nullable Throwable error) {
    Deferred<Datagram> waiting = receiver;
    if (waiting != null) {
      receiver = null;
      waiting.settle(datagram, error);
      loop.drain();
    }
  }

  @Override
  public Promise<@Nullable Void> send(Datagram datagram) {
    if (datagram.data().length() > LARGEST_DATAGRAM) {
      return Promise.<@Nullable Void>reject(new SocketException("Message too long"));
    }
    if (datagram.data().isEmpty()) {
      return Promise.<@Nullable Void>attempt(() -> sendEmpty(datagram.peer()));
    }
    var packet = new DatagramPacket(Buffers.copy(datagram.data(), channel), datagram.peer());
    Deferred<@Nullable Void> sent = new Deferred<>(loop);
    channel
        .writeAndFlush(packet)
        .addListener(
            write -> {
              Throwable error = write.isSuccess() ? null : NettyErrors.unwrap(write.cause());
              loop.postEvent(() -> sent.settle(null, error));
            });
    return sent.promise();
  }

  /** Netty reports an empty datagram as sent, without sending it. */
  private Promise<@Nullable Void> sendEmpty(InetSocketAddress peer) throws IOException {
    ByteBuffer nothing = Unpooled.EMPTY_BUFFER.nioBuffer();
    if (channel instanceof UnixChannel unix) {
      ((Socket) unix.fd()).sendTo(nothing, 0, 0, peer.getAddress(), peer.getPort());
    } else {
      ((DatagramChannel) ((NioUnsafe) channel.unsafe()).ch()).send(nothing, peer);
    }
    return Promise.done();
  }

  @Override
  public Promise<@Nullable Void> close() {
    if (receiver != null) {
      receiver.reject(new ClosedChannelException());
      receiver = null;
    }
    return Ports.close(channel);
  }

  @Override
  public SerialContext context() {
    return loop;
  }

  @Override
  public InetSocketAddress localAddress() {
    return address;
  }

  /** Keeps the reason that a bind failed, which {@link UdpServer} drops. */
  private static final class BindFailure extends ChannelOutboundHandlerAdapter {
    private @Nullable ChannelPromise outcome;

    @Override
    public void bind(ChannelHandlerContext handler, SocketAddress local, ChannelPromise promise) {
      outcome = promise;
      handler.bind(local, promise);
      handler.pipeline().remove(this);
    }

    @Nullable Throwable cause() {
      return outcome == null ? null : outcome.cause();
    }
  }
}
