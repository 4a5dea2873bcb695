package io.triloop.loop;

import io.triloop.Promise;
import io.triloop.net.SocketOptions;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.Network;
import io.triloop.spi.Operation;
import io.triloop.spi.Transport;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** Gives each new socket to the caller's loop. */
final class LoopNetwork implements Network {
  private final LoopRuntime runtime;

  LoopNetwork(LoopRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public Promise<Listener> listen(
      InetSocketAddress address, ConnectionServer server, Consumer<Transport> onAccept) {
    EventLoop loop = runtime.loopFor(runtime.callerContext());
    return loop.call(
        () -> Promise.resolve(new LoopListener(loop, runtime.loops(), address, server, onAccept)));
  }

  @Override
  public void connect(
      InetSocketAddress address, SocketOptions options, Operation<Transport> result) {
    EventLoop loop = runtime.loopFor(result.context());
    PendingConnect connect = new PendingConnect(loop, result);
    loop.dispatch(() -> connect.start(address, options));
    result.onAbort(() -> loop.dispatch(connect::abandon));
  }

  @Override
  public Promise<DatagramTransport> bindDatagram(InetSocketAddress address) {
    EventLoop loop = runtime.loopFor(runtime.callerContext());
    return loop.call(() -> Promise.resolve(new LoopDatagram(loop, address)));
  }
}
