package io.triloop.reactor;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslHandler;
import io.triloop.Bytes;
import io.triloop.spi.Deadline;
import io.triloop.spi.SerialContext;
import io.triloop.spi.http.ClientErrors;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;
import reactor.netty.NettyPipeline;
import reactor.netty.ReactorNetty;
import reactor.util.context.ContextView;

/**
 * Stands before the codec of a pooled connection, and gives all that comes to the attempt that is
 * using it. So the attempt checks input before Netty decodes it, and hears of a failure before
 * Reactor Netty can log it. Whatever comes while the connection is idle ends it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A close is heard through channelInactive.
final class ClientGate extends ChannelDuplexHandler {
  final NettyContext loop;
  private final ReactorClient.Route route;
  private final Channel channel;
  private final ChannelHandlerContext place;
  private final IdleTimeout idleTimeout = new IdleTimeout();
  private @Nullable ClientAttempt user;
  private boolean reused;

  ClientGate(ReactorClient.Route route, Channel channel) {
    this.route = route;
    this.channel = channel;
    loop = NettyContext.of(channel);
    ChannelPipeline pipeline = channel.pipeline();
    SslHandler ssl = pipeline.get(SslHandler.class);
    if (ssl != null) {
      pipeline.addBefore(NettyPipeline.HttpCodec, "tls", new NettyTls(ssl));
    }
    place = pipeline.addBefore(NettyPipeline.HttpCodec, "gate", this).context(this);
  }

  /** Gives the connection to {@code attempt}, for which it is being made or has been acquired. */
  void claim(ClientAttempt attempt) {
    idleTimeout.clear();
    user = attempt;
    attempt.onClaimed(this);
  }

  /** Call this before Reactor Netty sees the end of the response, and picks the next user. */
  void giveBack() {
    user = null;
    reused = true;
    idleTimeout.set(route.options().idleTimeout());
    if (route.isClosed()) {
      closeIfIdle();
    }
  }

  Channel channel() {
    return channel;
  }

  boolean isReused() {
    return reused;
  }

  /** Safe from any thread. */
  void closeIfIdle() {
    loop.postEvent(idleTimeout::expire);
  }

  /** Closes at once. {@code whole} says that no message is cut short, so that TLS may say so. */
  void close(boolean whole) {
    user = null;
    if (whole && channel.isOpen()) {
      channel.close();
    }
    NettyTls.closeAbruptly(channel);
  }

  void admit(Bytes... checked) {
    Gates.admit(place, checked);
  }

  void setReading(boolean on) {
    if (channel.isOpen()) {
      channel.config().setAutoRead(on);
    }
  }

  @Override
  public void connect(
      ChannelHandlerContext handler, SocketAddress to, SocketAddress from, ChannelPromise result) {
    findUser();
    handler.connect(to, from, result);
  }

  /** Until a new connection is ready, only Reactor's context tells whom it is for. */
  private void findUser() {
    if (user == null && !reused && channel.isOpen()) {
      ContextView context = ReactorNetty.getChannelContext(channel);
      if (context != null) {
        claim(context.get(ClientAttempt.class));
      }
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext handler, Object message) {
    ByteBuf buffer = (ByteBuf) message;
    Bytes data = Buffers.copy(buffer);
    buffer.release();
    onInput(data);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext handler, Object event) {
    if (event == ChannelInputShutdownEvent.INSTANCE) {
      onInput(null);
    }
  }

  private void onInput(@Nullable Bytes data) {
    findUser();
    ClientAttempt attempt = user;
    if (attempt == null) {
      close(true);
    } else {
      loop.run(() -> attempt.onInput(data));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext handler, Throwable error) {
    findUser();
    ClientAttempt attempt = user;
    if (attempt != null) {
      attempt.onBroken(NettyErrors.unwrap(error));
    } else if (!reused && channel.isOpen()) {
      handler.fireExceptionCaught(error);
    }
    close(false);
  }

  @Override
  public void channelInactive(ChannelHandlerContext handler) {
    idleTimeout.cancel();
    ClientAttempt attempt = user;
    if (attempt != null) {
      loop.run(() -> attempt.onBroken(ClientErrors.hangUp()));
    }
    handler.fireChannelInactive();
  }

  private final class IdleTimeout extends Deadline {
    @Override
    protected SerialContext context() {
      return loop;
    }

    @Override
    protected void expire() {
      if (user == null && reused) {
        close(true);
      }
    }
  }
}
