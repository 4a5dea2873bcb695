package io.triloop.net;

import io.triloop.AbortSignal;
import io.triloop.Fn;
import io.triloop.Handler;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Connector;
import io.triloop.spi.DatagramSocket;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.spi.TransportSocket;
import io.triloop.spi.tls.Handshake;
import org.jspecify.annotations.Nullable;

/** TCP servers and clients, and UDP sockets. */
public final class Net {
  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Net(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** As {@link #listen(ListenOptions, Fn)}, on 127.0.0.1. */
  public Promise<Server> listen(int port, Fn<Socket, Promise<?>> handler) {
    return listen(ListenOptions.port(port), handler);
  }

  /**
   * Calls {@code handler} for each connection, in that connection's context. When its promise
   * fulfils, what was written is sent and the socket closes. If it fails, the socket is destroyed,
   * and the error is logged unless it was the socket's own.
   */
  public Promise<Server> listen(ListenOptions options, Fn<Socket, Promise<?>> handler) {
    return ConnectionServer.start(
        runtime,
        "TCP",
        options,
        (address, server) ->
            runtime
                .network()
                .listen(
                    address,
                    server,
                    Handshake.before(
                        transport -> new TransportSocket(transport, server).serve(handler),
                        server)));
  }

  /** As {@link #listenBlocking(ListenOptions, Handler)}, on 127.0.0.1. */
  public Promise<Server> listenBlocking(int port, Handler<Socket> handler) {
    return listenBlocking(ListenOptions.port(port), handler);
  }

  /**
   * As {@link #listen(ListenOptions, Fn)}, for a handler that blocks. On {@code vthread} it runs on
   * the connection's own thread, and elsewhere on a virtual thread apart from the pool.
   */
  public Promise<Server> listenBlocking(ListenOptions options, Handler<Socket> handler) {
    return listen(
        options,
        socket -> {
          if (SerialContext.current() instanceof LockContext) {
            handler.handle(socket);
            return Promise.done();
          }
          return runtime.<@Nullable Void>spawn(
              () -> {
                handler.handle(socket);
                return null;
              });
        });
  }

  /** Connects with the default options. */
  public Promise<Socket> connect(String host, int port) {
    return connect(ConnectOptions.to(host, port));
  }

  /** Connects to the first of the host's addresses that answers. */
  public Promise<Socket> connect(ConnectOptions options) {
    return connect(options, AbortSignal.NEVER);
  }

  /** As {@link #connect(ConnectOptions)}, unless {@code signal} aborts first. */
  public Promise<Socket> connect(ConnectOptions options, AbortSignal signal) {
    return Connector.connect(runtime, options, signal)
        .thenCompose(
            transport ->
                transport.context().call(() -> Promise.resolve(TransportSocket.client(transport))));
  }

  /** As {@link #bindUdp(String, int)}, on 127.0.0.1. */
  public Promise<UdpSocket> bindUdp(int port) {
    return bindUdp("127.0.0.1", port);
  }

  /** Binds a UDP socket. Port 0 picks a free one; {@code "0.0.0.0"} is every IPv4 interface. */
  public Promise<UdpSocket> bindUdp(String host, int port) {
    return DatagramSocket.bind(runtime, host, port);
  }
}
