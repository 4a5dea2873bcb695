package io.triloop.reactor;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.triloop.Bytes;
import io.triloop.http.ServerOptions;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Transport;
import io.triloop.spi.http.BodyDecoder;
import io.triloop.spi.http.CallbackConnection;
import io.triloop.spi.http.Exchange;
import io.triloop.spi.http.HttpService;
import io.triloop.spi.http.Refusal;
import io.triloop.spi.http.RequestHead;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * A connection of Reactor Netty's {@link HttpServer}, held to the rules that all runtimes share.
 *
 * <pre>
 * socket - TLS - transport - gate - Netty's codec - Reactor Netty - ReactorExchange - handler
 * </pre>
 *
 * <p>Netty's decoder repairs what the other runtimes refuse, before anyone can look, and Reactor
 * Netty queues pipelined requests without limit. So this stands before both, as a gate: it checks
 * the raw input and lets one request through at a time. What they write comes back to the gate,
 * which flushes once a burst, and keeps the time-outs.
 */
final class ReactorHttpConnection extends CallbackConnection implements NettyTransport.Gate {
  /** The exchange that Reactor Netty is working on, until its response has been written. */
  private @Nullable ReactorExchange dispatched;

  private boolean justRead;
  private boolean writeIsPosted;

  private ReactorHttpConnection(
      NettyTransport transport, ConnectionServer server, HttpService service) {
    super(transport, server, service);
  }

  /** Returns a server, each of whose connections must be given to {@link #accept}. */
  static HttpServer newServer(ServerOptions options) {
    return HttpServer.create()
        .childOption(ChannelOption.ALLOCATOR, CodecAllocator.INSTANCE)
        .httpRequestDecoder(decoder -> Gates.trusting(decoder, options.maxHeaderBytes()))
        .handle(ReactorHttpConnection::handle);
  }

  /** Serves an accepted transport, in its context. */
  static void accept(Transport transport, ConnectionServer server, HttpService service) {
    new ReactorHttpConnection((NettyTransport) transport, server, service).serve();
  }

  @Override
  protected Exchange newExchange(RequestHead head, @Nullable BodyDecoder decoder) throws Refusal {
    ReactorExchange next = new ReactorExchange(this, head, decoder);
    dispatched = next;
    next.dispatch();
    return next;
  }

  @Override
  public void onData(Bytes data) {
    justRead = true;
    super.onData(data);
  }

  /**
   * Puts an immediate answer off until the loop has served every connection that is ready. Reactor
   * Netty's long path and the kernel's then each run with warm caches, and the clients are woken
   * less often. A later answer is written at once, or it would queue behind every timer that is
   * due.
   */
  @Override
  protected void writeAndWait() {
    boolean immediate = justRead;
    justRead = false;
    if (output.isEmpty() || !(immediate || writeIsPosted)) {
      super.writeAndWait();
    } else if (!writeIsPosted) {
      writeIsPosted = true;
      context.post(this::writeNow);
    }
  }

  private void writeNow() {
    writeIsPosted = false;
    super.writeAndWait();
  }

  private static Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
    var transport = ((Connection) request).channel().pipeline().get(NettyTransport.class);
    return transport.listener() instanceof ReactorHttpConnection gate && gate.dispatched != null
        ? gate.dispatched.handle(request, response)
        : Mono.never();
  }

  /** Lets checked input through to the codec, which deals with all of it before this returns. */
  void admit(Bytes... checked) throws Refusal {
    if (!place().channel().isActive()) {
      throw Refusal.malformed("the client has hung up");
    }
    Gates.admit(place(), checked);
  }

  ChannelHandlerContext place() {
    return ((NettyTransport) transport).place();
  }

  /** Lets go of an exchange whose response is complete, so that an idle connection holds none. */
  void onResponseWritten() {
    dispatched = null;
  }

  @Override
  public void onOutput(Bytes encoded) {
    output.put(encoded);
  }

  @Override
  public void onCloseRequested() {
    if (dispatched != null) {
      dispatched.onCloseRequested();
    }
  }
}
