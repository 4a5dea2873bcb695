package io.triloop.reactor;

import static io.netty.handler.codec.http.HttpHeaderValues.CLOSE;
import static io.netty.handler.codec.http.HttpHeaderValues.KEEP_ALIVE;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpExpectationFailedEvent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.AsciiString;
import io.netty.util.ReferenceCountUtil;
import io.triloop.Bytes;
import io.triloop.http.Headers;
import io.triloop.http.Response;
import io.triloop.spi.http.BodyDecoder;
import io.triloop.spi.http.Exchange;
import io.triloop.spi.http.Framing;
import io.triloop.spi.http.HttpDate;
import io.triloop.spi.http.Refusal;
import io.triloop.spi.http.RequestHead;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.NettyOutbound;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * A request as Reactor Netty has decoded it, and its response as Reactor Netty encodes it.
 *
 * <p>The gate takes every write at once, so each step here has finished when its call returns. A
 * streamed body is sent an item at a time: given a {@code Flux}, Reactor Netty asks for 128.
 */
final class ReactorExchange extends Exchange {
  // Netty's own constants are in lower case.
  private static final AsciiString DATE = AsciiString.cached("Date");
  private static final AsciiString CONNECTION = AsciiString.cached("Connection");

  private final ReactorHttpConnection connection;
  private final RequestHead head;
  private final Sinks.Empty<Void> responded = Sinks.unsafe().empty();
  private @Nullable HttpServerRequest request;
  private @Nullable HttpServerResponse response;
  private @Nullable Headers headers;
  private Bytes decoded = Bytes.EMPTY;

  ReactorExchange(
      ReactorHttpConnection connection, RequestHead head, @Nullable BodyDecoder decoder) {
    super(connection, head, decoder);
    this.connection = connection;
    this.head = head;
  }

  /** Has Reactor Netty decode the head, and call {@link #handle}. */
  void dispatch() throws Refusal {
    connection.admit(head.asHttp11());
    if (request == null) {
      throw Refusal.malformed("the request cannot be decoded");
    }
    if (body != null) {
      receiveBody(request);
    } else if (request.requestHeaders().contains(HttpHeaderNames.SEC_WEBSOCKET_KEY1)) {
      // For the sake of an old WebSocket draft, the decoder may now expect a body of 8 bytes.
      connection.place().fireUserEventTriggered(HttpExpectationFailedEvent.INSTANCE);
    }
  }

  /** Reactor Netty's handler. It completes once the response has been given. */
  Mono<Void> handle(HttpServerRequest decodedRequest, HttpServerResponse itsResponse) {
    request = decodedRequest;
    response = itsResponse;
    return responded.asMono();
  }

  // The demand is unbounded because the gate admits a piece only when it is wanted.
  private void receiveBody(HttpServerRequest source) {
    ChannelPipeline pipeline = connection.place().pipeline();
    boolean expects = source.requestHeaders().contains(HttpHeaderNames.EXPECT);
    if (expects) {
      pipeline.addBefore(NettyPipeline.ReactiveBridge, null, NoContinue.INSTANCE);
    }
    source.receive().subscribe(this::onDecoded, closed -> {});
    if (expects) {
      pipeline.remove(NoContinue.INSTANCE);
    }
  }

  private void onDecoded(ByteBuf content) {
    Bytes piece = Buffers.share(content);
    decoded = decoded.isEmpty() ? piece : Bytes.concat(decoded, piece);
  }

  @Override
  protected Bytes receive(Bytes piece, boolean last) throws Refusal {
    connection.admit(Gates.frame(piece, head.contentLength() < 0, last));
    Bytes content = decoded;
    decoded = Bytes.EMPTY;
    return content;
  }

  @Override
  protected void writeWhole(Response answer, Framing framing) {
    HttpServerResponse out = withHead(answer, framing);
    if (framing.sendsBody()) {
      send(out.sendObject(Buffers.wrap(answer.bytes())));
    }
    finish();
  }

  @Override
  protected void writeHead(Response answer, Framing framing) {
    send(withHead(answer, framing).sendHeaders());
  }

  @Override
  protected void writeItem(@Nullable Bytes item) {
    if (item == null) {
      finish();
    } else if (!item.isEmpty()) {
      send(Objects.requireNonNull(response).sendObject(Mono.just(Buffers.wrap(item))));
    }
  }

  private HttpServerResponse withHead(Response answer, Framing framing) {
    HttpServerResponse out = Objects.requireNonNull(response);
    HttpHeaders fields = out.responseHeaders().clear();
    Gates.addAll(framing.headers(), fields);
    if (framing.needsDate()) {
      fields.add(DATE, HttpDate.now().value());
    }
    Gates.describeLength(framing.length(), framing.chunked(), fields);
    if (framing.close() || head.isHttp10()) {
      fields.add(CONNECTION, framing.close() ? CLOSE : KEEP_ALIVE);
    }
    return out.status(HttpResponseStatus.valueOf(answer.status(), answer.reason()));
  }

  private void send(NettyOutbound outbound) {
    outbound.then().subscribe(null, closed -> onCloseRequested());
  }

  private void finish() {
    var unused = responded.tryEmitEmpty();
    connection.onResponseWritten();
  }

  /** Reactor Netty will take no further request on this connection. */
  void onCloseRequested() {
    closeAfterResponse();
  }

  @Override
  public String method() {
    return Objects.requireNonNull(request).method().name();
  }

  @Override
  public String target() {
    return Objects.requireNonNull(request).uri();
  }

  @Override
  public @Nullable String header(String name) {
    return Objects.requireNonNull(request).requestHeaders().get(name);
  }

  @Override
  public Headers headers() {
    Headers converted = headers;
    if (converted == null) {
      converted = Headers.of(Objects.requireNonNull(request).requestHeaders());
      headers = converted;
    }
    return converted;
  }

  /** Reactor Netty says "100 Continue" on subscription. It is due only once the handler reads. */
  @ChannelHandler.Sharable
  private static final class NoContinue extends ChannelOutboundHandlerAdapter {
    static final NoContinue INSTANCE = new NoContinue();

    @Override
    public void write(ChannelHandlerContext handler, Object message, ChannelPromise promise) {
      ReferenceCountUtil.release(message);
      promise.trySuccess();
    }
  }
}
