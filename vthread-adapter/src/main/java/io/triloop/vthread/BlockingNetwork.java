package io.triloop.vthread;

import io.triloop.Promise;
import io.triloop.net.SocketOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.Channels;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import io.triloop.spi.Network;
import io.triloop.spi.Operation;
import io.triloop.spi.Transport;
import io.triloop.spi.http.HttpService;
import io.triloop.spi.tls.Handshake;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** The JDK's channels in blocking mode. An outgoing socket joins its caller's context. */
final class BlockingNetwork implements Network {
  private final AbstractRuntime runtime;

  BlockingNetwork(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public Promise<Listener> listen(
      InetSocketAddress address, ConnectionServer server, Consumer<Transport> onAccept) {
    return Promise.attempt(
        () -> Promise.resolve(new Acceptor(runtime, address, server, onAccept).start()));
  }

  @Override
  public Promise<Listener> listenHttp(
      InetSocketAddress address, ConnectionServer server, HttpService service) {
    Consumer<Transport> serve =
        transport -> ThreadConnection.serve((BlockingTransport) transport, server, service);
    return listen(address, server, Handshake.before(serve, server));
  }

  @Override
  public void connect(
      InetSocketAddress address, SocketOptions options, Operation<Transport> result) {
    LockContext context = (LockContext) result.context();
    context.post(() -> context.run(() -> connectNow(context, address, options, result)));
  }

  private static void connectNow(
      LockContext context,
      InetSocketAddress address,
      SocketOptions options,
      Operation<Transport> result) {
    SocketChannel channel;
    try {
      channel = SocketChannel.open(Channels.family(address));
    } catch (IOException | RuntimeException e) {
      result.reject(e);
      return;
    }
    result.onAbort(() -> Errors.closeQuietly(channel));
    try {
      Channels.configure(channel, options);
      context.released(() -> channel.connect(address));
      result.resolve(new ChannelTransport(context, channel));
    } catch (IOException | RuntimeException e) {
      Errors.closeQuietly(channel);
      result.reject(e);
    }
  }

  @Override
  public Promise<DatagramTransport> bindDatagram(InetSocketAddress address) {
    LockContext context = (LockContext) runtime.callerContext();
    return context.call(() -> Promise.resolve(new BlockingDatagram(context, address)));
  }
}
