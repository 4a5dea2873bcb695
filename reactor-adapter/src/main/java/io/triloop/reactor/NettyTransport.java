package io.triloop.reactor;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import io.triloop.spi.tls.TlsErrors;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A Reactor Netty connection as a transport. It stands before the reactive bridge, whose {@code
 * Flux} reads 32 buffers ahead and knows nothing of half-closing.
 *
 * <p>Reading stays on between requests, since switching it is a system call, and goes off when a
 * chunk arrives that nobody has asked for. Once the peer has ended or reset the connection, epoll
 * hands over all that the kernel holds, asked for or not. So input may queue here, and the end, an
 * error and the close wait their turn behind it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A close is heard through channelInactive.
final class NettyTransport extends ChannelDuplexHandler implements Transport, ChannelWriter.Owner {
  /** A listener that takes what later handlers, such as an HTTP codec, would do to the socket. */
  interface Gate {
    void onOutput(Bytes data);

    void onCloseRequested();
  }

  private final SocketChannel channel;
  private final NettyContext loop;
  private final ChannelWriter writer;
  private final InetSocketAddress local;
  private final InetSocketAddress remote;
  private @Nullable NettyTls tls;
  private @Nullable Listener listener;
  private @Nullable Queue<Bytes> unread;
  private @Nullable Throwable failure;
  private boolean readWanted;
  private boolean endIsUnread;
  private boolean channelClosed;
  private boolean closing;
  private boolean closeReported;

  private NettyTransport(SocketChannel channel) {
    this.channel = channel;
    loop = NettyContext.of(channel);
    // A closed channel may no longer tell.
    local = channel.localAddress();
    remote = channel.remoteAddress();
    writer = new ChannelWriter(channel.pipeline().addFirst("transport", this).firstContext(), this);
  }

  /** Takes the events of a connected channel from now on. Call it on the channel's loop. */
  static NettyTransport takeOver(Channel channel) {
    return new NettyTransport((SocketChannel) channel);
  }

  /** Does what {@link io.triloop.spi.Network#secure} says. */
  Promise<Transport> secure(SSLEngine engine) {
    if (!channel.isActive()) {
      return Promise.reject(Objects.requireNonNullElseGet(failure, TlsErrors::truncated));
    }
    tls = new NettyTls(new SslHandler(engine));
    Promise<Transport> secured = tls.handshake(this, channel);
    // What epoll has handed over unasked is TLS's to judge.
    Queue<Bytes> early = unread;
    unread = null;
    if (early != null) {
      early.forEach(data -> channel.pipeline().fireChannelRead(Buffers.copy(data, channel)));
    }
    if (endIsUnread) {
      endIsUnread = false;
      channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    }
    return secured;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  @Override
  public @Nullable SSLSession tlsSession() {
    return tls == null ? null : tls.session();
  }

  @Override
  public void listen(Listener next) {
    listener = next;
    if (channelClosed) {
      loop.postEvent(this::deliver);
    }
  }

  @Override
  public void requestRead() {
    readWanted = true;
    if (hasUnread()) {
      loop.postEvent(this::deliver);
    }
    if (hasRoom()) {
      setReading(true);
    }
  }

  private boolean hasRoom() {
    return unread == null || (readWanted && unread.size() == 1);
  }

  /** Reactor Netty turns reading on after each HTTP request, however many more are waiting. */
  @Override
  public void read(ChannelHandlerContext handler) {
    if (hasRoom()) {
      handler.read();
    } else {
      setReading(false);
    }
  }

  @Override
  public void write(ChannelHandlerContext handler, Object message, ChannelPromise promise) {
    ByteBuf encoded = (ByteBuf) message;
    if (listener instanceof Gate gate) {
      gate.onOutput(Buffers.share(encoded));
    }
    encoded.release();
    promise.trySuccess();
  }

  @Override
  public void flush(ChannelHandlerContext handler) {}

  /** Reactor Netty would close at once, and a reset could then overtake its last response. */
  @Override
  public void close(ChannelHandlerContext handler, ChannelPromise promise) {
    if (listener instanceof Gate gate) {
      gate.onCloseRequested();
    }
    promise.trySuccess();
  }

  /** Returns where input that a gate has checked goes on from. */
  ChannelHandlerContext place() {
    return writer.place;
  }

  @Nullable Listener listener() {
    return listener;
  }

  private void setReading(boolean on) {
    if (channel.config().isAutoRead() != on && channel.isOpen()) {
      channel.config().setAutoRead(on);
    }
  }

  private boolean hasUnread() {
    return unread != null || endIsUnread;
  }

  @Override
  public void channelRead(ChannelHandlerContext handler, Object message) {
    ByteBuf buffer = (ByteBuf) message;
    Bytes data = Buffers.copy(buffer);
    buffer.release();
    if (closing || data.isEmpty()) {
      return;
    }
    writer.newTurn();
    if (readWanted && unread == null && listener != null) {
      readWanted = false;
      Listener target = listener;
      loop.run(() -> target.onData(data));
      return;
    }
    if (unread == null) {
      unread = new ArrayDeque<>(2);
    }
    unread.add(data);
    setReading(false);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext handler, Object event) {
    if (event == ChannelInputShutdownEvent.INSTANCE && failure == null && !closing) {
      endIsUnread = true;
      loop.postEvent(this::deliver);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext handler, Throwable error) {
    if (failure == null && !closing) {
      failure = NettyErrors.unwrap(error);
    }
    NettyTls.closeAbruptly(channel);
  }

  @Override
  public void channelInactive(ChannelHandlerContext handler) {
    channelClosed = true;
    handler.fireChannelInactive();
    loop.run(this::deliver);
  }

  /** Gives the listener the next event that it is ready for, if there is one. */
  private void deliver() {
    Listener target = listener;
    if (target == null || closeReported) {
      return;
    }
    if (!hasUnread()) {
      if (channelClosed && (closing || !writer.isBusy())) {
        closeReported = true;
        target.onClose(failure);
      }
    } else if (readWanted) {
      readWanted = false;
      if (channelClosed) {
        loop.postEvent(this::deliver);
      }
      deliverUnread(target);
    }
  }

  private void deliverUnread(Listener target) {
    if (unread == null) {
      endIsUnread = false;
      target.onEnd();
      return;
    }
    Bytes data = unread.remove();
    if (unread.isEmpty()) {
      unread = null;
    }
    target.onData(data);
  }

  @Override
  public boolean write(Bytes... chunks) {
    return !closing && writer.write(chunks);
  }

  @Override
  public boolean shutdownOutput() {
    return !closing
        && writer.track(tls == null ? channel.shutdownOutput() : tls.shutdownOutput(channel));
  }

  @Override
  public void onWritten() {
    if (!closing && listener != null) {
      listener.onDrain();
    }
    if (channelClosed) {
      loop.postEvent(this::deliver);
    }
  }

  @Override
  public void onWriteProgress() {
    if (!closing && listener != null) {
      listener.onProgress();
    }
  }

  @Override
  public void onWriteFailed(Throwable error) {
    if (failure == null && !closing) {
      failure = error;
    }
    close();
  }

  @Override
  public void close() {
    if (closing) {
      return;
    }
    closing = true;
    unread = null;
    endIsUnread = false;
    if (channelClosed) {
      loop.postEvent(this::deliver);
    } else {
      NettyTls.closeAbruptly(channel);
    }
  }

  @Override
  public SerialContext context() {
    return loop;
  }

  @Override
  public InetSocketAddress localAddress() {
    return local;
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return remote;
  }
}
