package io.triloop.reactor;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.Transport;
import io.triloop.spi.tls.TlsErrors;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import reactor.netty.NettyPipeline;

/**
 * Netty's {@link SslHandler} on a connection, and its events in a transport's terms: {@code
 * close_notify} is the end of the input, and an end without it is an error.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Listeners are added for their effect.
final class NettyTls extends ChannelInboundHandlerAdapter {
  /**
   * Our own writes never queue this much, so it is the engine answering a peer that never reads.
   */
  private static final int LARGEST_BACKLOG = 4 * ChannelWriter.PIECE;

  private final SslHandler ssl;
  private boolean inputEnded;

  NettyTls(SslHandler ssl) {
    this.ssl = ssl;
  }

  /** Does what {@link io.triloop.spi.Network#secure} says. */
  Promise<Transport> handshake(NettyTransport transport, Channel channel) {
    NettyContext loop = NettyContext.of(channel);
    Deferred<Transport> result = new Deferred<>(loop);
    ssl.setHandshakeTimeoutMillis(0); // The caller keeps the time.
    ssl.handshakeFuture()
        .addListener(
            handshake -> {
              if (handshake.isSuccess()) {
                loop.postEvent(() -> result.resolve(transport));
              } else {
                // The transport may have heard why the channel closed.
                loop.postEvent(
                    () ->
                        result.reject(
                            NettyErrors.unwrap(
                                Objects.requireNonNullElse(
                                    transport.failure(), handshake.cause()))));
              }
            });
    channel.pipeline().addFirst("tls", this).addFirst(NettyPipeline.SslHandler, ssl);
    channel.read();
    return result.promise();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext handler, Object event) {
    if (event instanceof SslCloseCompletionEvent closure) {
      if (closure.isSuccess()) {
        inputEnded = true;
        handler.fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
      }
    } else if (event != ChannelInputShutdownEvent.INSTANCE) {
      handler.fireUserEventTriggered(event);
    } else if (!inputEnded) {
      handler.fireExceptionCaught(TlsErrors.truncated());
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext handler) {
    long backlog = handler.channel().bytesBeforeWritable();
    boolean outputShut = backlog == Long.MAX_VALUE;
    if (backlog > LARGEST_BACKLOG && !outputShut) {
      handler.fireExceptionCaught(
          new SSLException("the peer does not read the answers to its handshake messages"));
    }
    handler.fireChannelReadComplete();
  }

  /** Sends {@code close_notify}, and then half-closes. */
  ChannelFuture shutdownOutput(SocketChannel channel) {
    ChannelPromise shut = channel.newPromise();
    if (!channel.isActive()) {
      // The peer has reset it, and Netty has taken the handler apart before we have heard.
      return shut.setFailure(new ClosedChannelException());
    }
    ssl.closeOutbound()
        .addListener(
            sent -> {
              if (sent.isSuccess()) {
                channel.shutdownOutput(shut);
              } else {
                shut.setFailure(sent.cause());
              }
            });
    return shut;
  }

  /** Closes past any TLS handler, whose {@code close_notify} would make a cut stream look whole. */
  static void closeAbruptly(Channel channel) {
    if (channel.isOpen()) {
      channel.pipeline().firstContext().close();
    }
  }

  SSLSession session() {
    return ssl.engine().getSession();
  }
}
