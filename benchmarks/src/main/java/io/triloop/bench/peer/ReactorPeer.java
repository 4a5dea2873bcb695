package io.triloop.bench.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.NettySettings;
import io.triloop.bench.server.Parameter;
import io.triloop.bench.server.RouteException;
import io.triloop.bench.server.Routes;
import io.triloop.bench.server.Running;
import io.triloop.bench.server.ServerArguments;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpServer;
import reactor.netty.transport.ServerTransport;

/** The control for {@code reactor}: Reactor Netty used directly, with timers on its own loops. */
final class ReactorPeer {
  private final ServerArguments arguments;
  private final LoopResources loops;
  private final Map<EventLoop, Scheduler> timers = new ConcurrentHashMap<>();
  private final ConnectionProvider pool =
      ConnectionProvider.builder("backend")
          .maxConnections(Routes.BACKEND_CONNECTIONS)
          .pendingAcquireMaxCount(-1)
          .lifo()
          .build();
  private final HttpClient client;

  private ReactorPeer(ServerArguments arguments, int loopCount) {
    this.arguments = arguments;
    loops = LoopResources.create("reactor-native", loopCount, true);
    client = HttpClient.create(pool).runOn(loops).remoteAddress(arguments::backend);
  }

  static Running start(ServerArguments arguments, ServerControl control) {
    NettySettings.apply(control);
    int loopCount = Runtime.getRuntime().availableProcessors();
    control.own("loops", loopCount).own("transport", Epoll.isAvailable() ? "epoll" : "nio");
    ReactorPeer peer = new ReactorPeer(arguments, loopCount);
    DisposableServer server = arguments.isEcho() ? peer.echo() : peer.http();
    return new Running(
        server.port(),
        () -> {
          server.disposeNow();
          peer.pool.disposeLater().block();
          peer.loops.disposeLater(Duration.ZERO, Duration.ofMinutes(1)).block();
        });
  }

  private DisposableServer echo() {
    return configure(TcpServer.create())
        .handle((in, out) -> out.send(in.receive().retain()))
        .bindNow();
  }

  private DisposableServer http() {
    int limit = arguments.options().maxHeaderBytes();
    long idle = arguments.options().keepAliveTimeout().toMillis();
    return configure(HttpServer.create())
        .httpRequestDecoder(decoder -> decoder.maxHeaderSize(limit).maxInitialLineLength(limit))
        // Cheaper than idleTimeout(), which adds and removes a handler for every request.
        .doOnChannelInit(
            (observer, channel, peer) ->
                channel
                    .pipeline()
                    .addFirst(new LateFlush(), new ReadTimeoutHandler(idle, MILLISECONDS)))
        .handle(this::answer)
        .bindNow();
  }

  private <T extends ServerTransport<T, ?>> T configure(T server) {
    return server
        .runOn(loops)
        .bindAddress(arguments::address)
        .option(ChannelOption.SO_BACKLOG, arguments.options().listen().backlog())
        .childOption(ChannelOption.TCP_NODELAY, arguments.options().listen().socket().noDelay());
  }

  private Publisher<Void> answer(HttpServerRequest request, HttpServerResponse response) {
    try {
      NettyHttp.requireOneHost(request.version(), request.requestHeaders());
      String target = request.uri();
      if (target.equals("/plaintext")) {
        return send(response, NettyHttp.hello());
      } else if (target.startsWith("/delay?")) {
        Duration wait = Duration.ofMillis(Parameter.WAIT.inTarget(target));
        return Mono.delay(wait, timers(request)).flatMap(tick -> send(response, NettyHttp.hello()));
      } else if (target.startsWith("/fan-out?")) {
        return fanOut(target, timers(request), response);
      }
      throw new RouteException(404, "no such route");
    } catch (RouteException refusal) {
      return refuse(response, refusal);
    }
  }

  private Mono<Void> fanOut(String target, Scheduler clock, HttpServerResponse response) {
    Mono<byte[]> prompt = call(Parameter.WAIT.inTarget(target));
    return Mono.zip(prompt, prompt, call(Parameter.SLOWEST.inTarget(target)))
        .timeout(Duration.ofMillis(Parameter.DEADLINE.inTarget(target)), clock)
        .flatMap(
            parts ->
                send(response, Unpooled.wrappedBuffer(parts.getT1(), parts.getT2(), parts.getT3())))
        .onErrorResume(
            error -> refuse(response, Routes.backendFailure(error instanceof TimeoutException)));
  }

  private Mono<byte[]> call(long millis) {
    return client
        .get()
        .uri("/delay?ms=" + millis)
        .responseSingle(
            (head, body) ->
                head.status().code() == 200
                    ? body.asByteArray()
                    : Mono.error(Routes.backendFailure(false)));
  }

  private Scheduler timers(HttpServerRequest request) {
    return timers.computeIfAbsent(
        ((Connection) request).channel().eventLoop(), Schedulers::fromExecutorService);
  }

  private static Mono<Void> refuse(HttpServerResponse response, RouteException refusal) {
    return send(response.status(refusal.status()), NettyHttp.text(refusal.body()));
  }

  private static Mono<Void> send(HttpServerResponse response, ByteBuf body) {
    NettyHttp.describe(response.responseHeaders(), body);
    return response.sendObject(body).then();
  }

  /**
   * As in the adapter, an immediate answer is written once the loop has served every ready
   * connection, and a later one at once.
   */
  private static final class LateFlush extends ChannelDuplexHandler {
    private boolean reading;

    @Override
    public void channelRead(ChannelHandlerContext handler, Object input) {
      reading = true;
      handler.fireChannelRead(input);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext handler) {
      handler.fireChannelReadComplete();
      reading = false;
    }

    @Override
    public void flush(ChannelHandlerContext handler) {
      if (reading) {
        handler.executor().execute(handler::flush);
      } else {
        handler.flush();
      }
    }
  }
}
