package io.triloop.reactor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.triloop.http.ClientOptions;
import io.triloop.net.SocketOptions;
import io.triloop.spi.http.ClientBackend;
import io.triloop.spi.http.ClientCall;
import io.triloop.spi.http.ClientErrors;
import io.triloop.spi.http.Origin;
import io.triloop.spi.http.PoolLedger;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.SslProvider;

/**
 * The HTTP client on Reactor Netty's {@link HttpClient} and pool. Each origin has a pool of its
 * own, which is dropped once it has no request and no connection.
 *
 * <p>Requests wait their turn here. In Reactor Netty's own queue, one that has been cancelled stays
 * until it is given a connection, and then closes that.
 */
final class ReactorClient implements ClientBackend {
  private final LoopResources loops;
  private final SystemResolver resolver;
  private final ClientOptions options;
  private final Map<Origin, Route> routes = new ConcurrentHashMap<>();
  private final PoolLedger<Void, ClientCall> places;
  private volatile boolean closed;

  ReactorClient(LoopResources loops, SystemResolver resolver, ClientOptions options) {
    this.loops = loops;
    this.resolver = resolver;
    this.options = options;
    places = new PoolLedger<>(options);
  }

  @Override
  public void send(ClientCall call) {
    Origin origin = call.request().origin();
    switch (places.enqueue(origin, call)) {
      case OPEN, TAKE_IDLE -> start(call);
      case WAIT -> call.onAbort(reason -> places.leave(origin, call));
      case REFUSED -> call.fail(ClientErrors.queueFull(origin, options), false);
    }
  }

  private void start(ClientCall call) {
    Origin origin = call.request().origin();
    if (call.hasFailed()) {
      vacate(origin);
    } else {
      Route route = routes.computeIfAbsent(origin, Route::new);
      route.attempts.incrementAndGet();
      new ClientAttempt(route, call).start();
    }
  }

  private void vacate(Origin origin) {
    ClientCall next = places.vacate(origin, null);
    if (next != null) {
      next.context().execute(() -> start(next));
    }
  }

  @Override
  public void close() {
    closed = true;
    routes.values().forEach(Route::closeIdle);
  }

  /** One origin's pool, and what is using it. Safe from any thread. */
  final class Route {
    final HttpClient client;
    private final Origin origin;
    private final Set<ClientGate> connections = ConcurrentHashMap.newKeySet();
    private final AtomicInteger attempts = new AtomicInteger();

    private Route(Origin origin) {
      this.origin = origin;
      // The pool's own time-outs would run on a global scheduler, which outlives the runtime.
      ConnectionProvider pool =
          ConnectionProvider.builder(origin.toString())
              .maxConnections(options.maxConnections())
              .pendingAcquireMaxCount(-1)
              .pendingAcquireTimeout(Duration.ZERO)
              .lifo()
              .build();
      var address = InetSocketAddress.createUnresolved(origin.bareHost(), origin.port());
      int connectMillis =
          Math.clamp(MILLISECONDS.convert(options.connectTimeout()), 1, Integer.MAX_VALUE);
      client =
          ChannelOptions.apply(SocketOptions.DEFAULTS, HttpClient.create(pool), HttpClient::option)
              .resolver(resolver)
              .runOn(loops, true)
              .remoteAddress(() -> address)
              .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, connectMillis)
              .disableRetry(true)
              .httpResponseDecoder(decoder -> Gates.trusting(decoder, options.maxHeaderBytes()))
              .doOnChannelInit((observer, channel, remote) -> adopt(channel));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Listeners are added for their effect.
    private void adopt(Channel channel) {
      if (origin.secure()) {
        // As HttpClient.secure() does, which would also unpack a QUIC library, on this loop.
        SslProvider.builder()
            .sslContext(new ClientSslContext(options.tls(), origin))
            .handshakeTimeout(options.tls().handshakeTimeout())
            .build()
            .addSslHandler(channel, null, false);
      }
      ClientGate gate = new ClientGate(this, channel);
      connections.add(gate);
      channel
          .closeFuture()
          .addListener(
              done -> {
                connections.remove(gate);
                dropIfUnused();
              });
    }

    ClientOptions options() {
      return options;
    }

    void onAttemptEnded() {
      attempts.decrementAndGet();
      vacate(origin);
      dropIfUnused();
    }

    /** Tells whether a connection that falls idle is to be closed. */
    boolean isClosed() {
      return closed;
    }

    void closeIdle() {
      List.copyOf(connections).forEach(ClientGate::closeIfIdle);
    }

    private void dropIfUnused() {
      if (connections.isEmpty() && attempts.get() == 0) {
        routes.remove(origin, this);
      }
    }
  }
}
