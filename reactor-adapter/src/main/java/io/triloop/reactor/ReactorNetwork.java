package io.triloop.reactor;

import io.netty.channel.ChannelOption;
import io.netty.resolver.NoopAddressResolverGroup;
import io.triloop.Promise;
import io.triloop.http.ClientOptions;
import io.triloop.net.SocketOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.Network;
import io.triloop.spi.Operation;
import io.triloop.spi.Transport;
import io.triloop.spi.http.ClientBackend;
import io.triloop.spi.http.HttpService;
import io.triloop.spi.tls.Handshake;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.netty.Connection;
import reactor.netty.ConnectionObserver;
import reactor.netty.http.server.HttpServer;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpServer;

/** Sockets on Reactor Netty's TCP and UDP transports. */
final class ReactorNetwork implements Network {
  private final Loops loops;
  private final boolean sharedCodec;
  private final SystemResolver resolver = new SystemResolver();

  // Addresses come resolved. Without this, runOn() would cache a DNS client in a static map.
  private final TcpClient client =
      TcpClient.newConnection()
          .resolver(NoopAddressResolverGroup.INSTANCE)
          .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0);

  ReactorNetwork(Loops loops, boolean sharedCodec) {
    this.loops = loops;
    this.sharedCodec = sharedCodec;
  }

  @Override
  public Promise<Listener> listen(
      InetSocketAddress address, ConnectionServer server, Consumer<Transport> onAccept) {
    TcpServer tcp = TcpServer.create().doOnConnection(c -> accept(c, server, onAccept));
    return ReactorListener.bind(loops, tcp, address, server.options());
  }

  @Override
  public Promise<Listener> listenHttp(
      InetSocketAddress address, ConnectionServer server, HttpService service) {
    if (sharedCodec) {
      return Network.super.listenHttp(address, server, service);
    }
    Consumer<Transport> serve =
        Handshake.before(
            transport -> ReactorHttpConnection.accept(transport, server, service), server);
    HttpServer http =
        ReactorHttpConnection.newServer(service.options())
            .childObserve(
                (connection, state) -> {
                  if (state == ConnectionObserver.State.CONNECTED) {
                    accept(connection, server, serve);
                  }
                });
    return ReactorListener.bind(loops, http, address, server.options());
  }

  private static void accept(
      Connection connection, ConnectionServer server, Consumer<Transport> onAccept) {
    if (server.admit()) {
      NettyTransport transport = NettyTransport.takeOver(connection.channel());
      transport.context().run(() -> onAccept.accept(transport));
    } else {
      connection.dispose();
    }
  }

  @Override
  public void connect(
      InetSocketAddress address, SocketOptions options, Operation<Transport> result) {
    NettyContext loop = loops.serving(result.context());
    TcpClient tcp = client.runOn(loops.resources(loop, address), true).remoteAddress(() -> address);
    TcpClient configured = ChannelOptions.apply(options, tcp, TcpClient::option);
    Disposable.Swap attempt = Disposables.swap();
    loop.dispatch(
        () ->
            attempt.update(
                configured
                    .connect()
                    .subscribe(
                        connection -> {
                          Transport transport = NettyTransport.takeOver(connection.channel());
                          loop.postEvent(() -> result.resolve(transport));
                        },
                        error -> loop.postEvent(() -> result.reject(NettyErrors.unwrap(error))))));
    result.onAbort(() -> loop.dispatch(attempt::dispose));
  }

  @Override
  public Promise<Transport> secure(Transport plain, SSLEngine engine) {
    return ((NettyTransport) plain).secure(engine);
  }

  @Override
  public ClientBackend httpClient(AbstractRuntime runtime, ClientOptions options) {
    return new ReactorClient(loops.callersLoop(), resolver, options);
  }

  @Override
  public Promise<DatagramTransport> bindDatagram(InetSocketAddress address) {
    return NettyDatagram.bind(loops, address);
  }
}
