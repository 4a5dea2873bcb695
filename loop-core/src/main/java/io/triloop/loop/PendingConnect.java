package io.triloop.loop;

import io.triloop.net.SocketOptions;
import io.triloop.spi.Channels;
import io.triloop.spi.Errors;
import io.triloop.spi.Operation;
import io.triloop.spi.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** An outgoing connection, until it is made. */
final class PendingConnect implements Poller.Pollable {
  private final EventLoop loop;
  private final Operation<Transport> result;

  /** Null once it has been handed over. */
  private @Nullable SocketChannel channel;

  PendingConnect(EventLoop loop, Operation<Transport> result) {
    this.loop = loop;
    this.result = result;
  }

  void start(InetSocketAddress address, SocketOptions options) {
    try {
      SocketChannel opened = SocketChannel.open(Channels.family(address));
      channel = opened;
      opened.configureBlocking(false);
      Channels.configure(opened, options);
      // On loopback the handshake is over by the time connect() returns, and polling is a waste.
      if (opened.connect(address) || opened.finishConnect()) {
        loop.queuePending(() -> onReady(SelectionKey.OP_CONNECT));
      } else {
        loop.poller.register(opened, SelectionKey.OP_CONNECT, this);
      }
    } catch (IOException | RuntimeException e) {
      abandon();
      loop.queuePending(() -> result.reject(e));
    }
  }

  @Override
  public void onReady(int readyOps) {
    try {
      if (channel != null && channel.finishConnect()) {
        Transport transport = new LoopTransport(loop, channel);
        channel = null;
        result.resolve(transport);
      }
    } catch (IOException e) {
      abandon();
      result.reject(e);
    }
  }

  void abandon() {
    if (channel != null) {
      Errors.closeQuietly(channel);
      channel = null;
    }
  }
}
