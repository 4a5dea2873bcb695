package io.triloop.vthread;

import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.AcceptFailures;
import io.triloop.spi.Channels;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import io.triloop.spi.Network;
import io.triloop.spi.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A thread in {@code accept}, which gives each connection a context and a thread of its own. */
final class Acceptor implements Network.Listener {
  private static final int ACCEPTS_PER_TURN = 64;

  private final AbstractRuntime runtime;
  private final ConnectionServer server;
  private final Consumer<Transport> onAccept;
  private final ServerSocketChannel channel;
  private final InetSocketAddress address;
  private final Deferred<@Nullable Void> portIsFree;
  private final AcceptFailures failures = new AcceptFailures();

  Acceptor(
      AbstractRuntime runtime,
      InetSocketAddress wanted,
      ConnectionServer server,
      Consumer<Transport> onAccept)
      throws IOException {
    this.runtime = runtime;
    this.server = server;
    this.onAccept = onAccept;
    portIsFree = runtime.<@Nullable Void>deferred();
    channel = Channels.bind(wanted, server.options());
    address = (InetSocketAddress) channel.getLocalAddress();
  }

  Network.Listener start() {
    runtime.startThread(this::acceptUntilClosed);
    return this;
  }

  private void acceptUntilClosed() {
    boolean recovering = false;
    for (int count = 1; channel.isOpen(); count++) {
      try {
        // After a failure, only an accept that finds nobody shows that a descriptor is to spare.
        channel.configureBlocking(!recovering);
        SocketChannel accepted = channel.accept();
        if (accepted != null) {
          admit(accepted);
        } else {
          recovering = false;
          failures.onRecovery(address);
        }
      } catch (IOException | OutOfMemoryError e) {
        if (channel.isOpen()) {
          // The connection stays in the backlog, so without a pause this would spin on it.
          failures.onFailure(e);
          recovering = true;
          LockSupport.parkNanos(AcceptFailures.PAUSE.toNanos());
        }
      }
      if (count % ACCEPTS_PER_TURN == 0) {
        // A flood of connections must not keep the carrier from serving them.
        LockContext.giveWay();
      }
    }
    // Closing a channel frees its descriptor only as the thread that was blocked in it leaves.
    portIsFree.resolve(null);
  }

  private void admit(SocketChannel accepted) {
    if (!server.admit()) {
      Errors.closeQuietly(accepted);
      return;
    }
    try {
      LockContext context = new LockContext(runtime);
      context.post(() -> serve(context, accepted));
    } catch (OutOfMemoryError noThread) {
      drop(accepted);
      throw noThread;
    }
  }

  private void serve(LockContext context, SocketChannel accepted) {
    try {
      Channels.configure(accepted, server.options().socket());
      onAccept.accept(new ChannelTransport(context, accepted));
    } catch (IOException peerHasGone) {
      drop(accepted);
    }
    context.drain();
  }

  private void drop(SocketChannel accepted) {
    Errors.closeQuietly(accepted);
    server.connectionClosed();
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public Promise<@Nullable Void> close() {
    Errors.closeQuietly(channel);
    return portIsFree.promise();
  }
}
