package io.triloop.loop;

import io.triloop.Promise;
import io.triloop.spi.AcceptFailures;
import io.triloop.spi.Channels;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Errors;
import io.triloop.spi.Network;
import io.triloop.spi.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Accepts connections, and deals them to the loops in turn, as Node's cluster does. */
final class LoopListener implements Network.Listener, Poller.Pollable {
  private static final int ACCEPTS_PER_TURN = 64;

  private final EventLoop loop;
  private final List<EventLoop> cluster;
  private final ConnectionServer server;
  private final Consumer<Transport> onAccept;
  private final ServerSocketChannel channel;
  private final InetSocketAddress address;
  private final SelectionKey key;
  private final AcceptFailures failures = new AcceptFailures();
  private int nextLoop;

  LoopListener(
      EventLoop loop,
      List<EventLoop> cluster,
      InetSocketAddress wanted,
      ConnectionServer server,
      Consumer<Transport> onAccept)
      throws IOException {
    this.loop = loop;
    this.cluster = cluster;
    this.server = server;
    this.onAccept = onAccept;
    channel = Channels.bind(wanted, server.options());
    try {
      address = (InetSocketAddress) channel.getLocalAddress();
      key = loop.poller.register(channel.configureBlocking(false), SelectionKey.OP_ACCEPT, this);
    } catch (IOException e) {
      Errors.closeQuietly(channel);
      throw e;
    }
  }

  @Override
  public void onReady(int readyOps) {
    try {
      for (int count = 0; count < ACCEPTS_PER_TURN && channel.isOpen(); count++) {
        SocketChannel accepted = channel.accept();
        if (accepted == null) {
          failures.onRecovery(address);
          return;
        }
        deal(accepted);
      }
    } catch (IOException e) {
      // The connection stays in the backlog, so without a pause the loop would spin on it.
      failures.onFailure(e);
      key.interestOps(0);
      loop.timer(this::resume, AcceptFailures.PAUSE.toNanos(), false).unref();
    }
  }

  private void resume() {
    if (key.isValid()) {
      key.interestOps(SelectionKey.OP_ACCEPT);
    }
  }

  private void deal(SocketChannel accepted) {
    if (!server.admit()) {
      Errors.closeQuietly(accepted);
      return;
    }
    EventLoop target = cluster.get(nextLoop);
    nextLoop = (nextLoop + 1) % cluster.size();
    if (target == loop) {
      loop.run(() -> adopt(target, accepted));
    } else {
      target.execute(() -> adopt(target, accepted));
    }
  }

  private void adopt(EventLoop target, SocketChannel accepted) {
    Transport transport;
    try {
      accepted.configureBlocking(false);
      Channels.configure(accepted, server.options().socket());
      transport = new LoopTransport(target, accepted);
    } catch (IOException e) {
      // The peer has gone already.
      Errors.closeQuietly(accepted);
      server.connectionClosed();
      return;
    }
    onAccept.accept(transport);
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public Promise<@Nullable Void> close() {
    return loop.<@Nullable Void>call(() -> loop.poller.closePort(channel));
  }
}
