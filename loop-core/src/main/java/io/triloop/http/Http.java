package io.triloop.http;

import io.triloop.Promise;
import io.triloop.net.Server;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.http.HttpService;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1 servers and clients. */
public final class Http {
  private final AbstractRuntime runtime;
  private volatile @Nullable HttpClient shared;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Http(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** As {@link #listen(ServerOptions, HttpHandler)}, on 127.0.0.1 with the default limits. */
  public Promise<Server> listen(int port, HttpHandler handler) {
    return listen(ServerOptions.port(port), handler);
  }

  /**
   * Calls {@code handler} for each request, in its connection's context. The requests of one
   * connection are handled one after another. If the handler fails, the client gets a bare 500 and
   * the error is logged.
   */
  public Promise<Server> listen(ServerOptions options, HttpHandler handler) {
    return serve(HttpService.of(options, handler));
  }

  /** As {@link #listenBlocking(ServerOptions, BlockingHttpHandler)}, on 127.0.0.1. */
  public Promise<Server> listenBlocking(int port, BlockingHttpHandler handler) {
    return listenBlocking(ServerOptions.port(port), handler);
  }

  /**
   * As {@link #listen(ServerOptions, HttpHandler)}, for a handler that blocks. On {@code vthread}
   * it runs on the connection's own thread, and elsewhere on a virtual thread apart from the pool.
   */
  public Promise<Server> listenBlocking(ServerOptions options, BlockingHttpHandler handler) {
    return serve(HttpService.blocking(runtime, options, handler));
  }

  /** Returns the runtime's shared client, which has the default options and needs no closing. */
  public HttpClient client() {
    HttpClient client = shared;
    if (client == null || client.isClosed()) {
      // Threads that race here may each make one, which costs a few connections at worst.
      client = client(ClientOptions.DEFAULTS);
      shared = client;
    }
    return client;
  }

  /** Makes a client with a pool of its own. */
  public HttpClient client(ClientOptions options) {
    return new HttpClient(runtime, options);
  }

  private Promise<Server> serve(HttpService service) {
    return ConnectionServer.start(
        runtime,
        "HTTP",
        service.options().listen(),
        (address, server) -> runtime.network().listenHttp(address, server, service));
  }
}
