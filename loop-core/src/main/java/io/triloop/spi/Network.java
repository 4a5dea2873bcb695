package io.triloop.spi;

import io.triloop.Promise;
import io.triloop.http.ClientOptions;
import io.triloop.net.SocketOptions;
import io.triloop.spi.http.CallbackConnection;
import io.triloop.spi.http.ClientBackend;
import io.triloop.spi.http.ConnectionPool;
import io.triloop.spi.http.HttpService;
import io.triloop.spi.tls.Handshake;
import io.triloop.spi.tls.TlsTransport;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's sockets, at their barest. Each method is called in one of the runtime's contexts,
 * with a resolved address. Failures may be the JDK's or Netty's: callers translate them.
 */
public interface Network {
  /** A bound port. */
  interface Listener {
    InetSocketAddress address();

    /** Stops accepting, and fulfils once the port is free. Called once, in any context. */
    Promise<@Nullable Void> close();
  }

  /**
   * Listens as {@code server.options()} say. For each connection, the runtime asks {@code
   * server.admit()} and closes it on a no; otherwise it calls {@code onAccept} in the transport's
   * context, as a callback of its own. Running out of descriptors only pauses accepting.
   */
  Promise<Listener> listen(
      InetSocketAddress address, ConnectionServer server, Consumer<Transport> onAccept);

  /** As {@link #listen}, for HTTP. A runtime overrides this to serve it in its own way. */
  default Promise<Listener> listenHttp(
      InetSocketAddress address, ConnectionServer server, HttpService service) {
    Consumer<Transport> serve = transport -> CallbackConnection.serve(transport, server, service);
    return listen(address, server, Handshake.before(serve, server));
  }

  /**
   * Connects and settles {@code result}, saying through its {@code onAbort} how to give up. The
   * transport belongs to {@code result.context()} if that can have sockets.
   */
  void connect(InetSocketAddress address, SocketOptions options, Operation<Transport> result);

  /**
   * Shakes hands on a new connection, in its context, and fulfils with the secured transport. On a
   * failure, or once {@code plain} is closed, it rejects with the connection closed. The caller
   * keeps the time limit. A runtime that has a TLS of its own overrides this.
   */
  default Promise<Transport> secure(Transport plain, SSLEngine engine) {
    return TlsTransport.handshake(plain, engine);
  }

  /** Makes what sends a new HTTP client's requests. A runtime may have a pool of its own. */
  default ClientBackend httpClient(AbstractRuntime runtime, ClientOptions options) {
    return new ConnectionPool(runtime, options);
  }

  /** Binds a UDP socket, which belongs to the current context if that can have sockets. */
  Promise<DatagramTransport> bindDatagram(InetSocketAddress address);
}
