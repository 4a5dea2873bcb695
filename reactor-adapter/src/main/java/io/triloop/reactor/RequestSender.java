package io.triloop.reactor;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import io.triloop.Bytes;
import io.triloop.spi.http.OutgoingRequest;
import io.triloop.stream.ReadStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.Connection;
import reactor.netty.NettyOutbound;
import reactor.netty.http.client.HttpClientRequest;

/** Sends a request on an acquired connection: a small one whole, any other a piece at a time. */
final class RequestSender implements ChannelWriter.Owner {
  private final OutgoingRequest request;
  private final NettyContext loop;
  private final ClientAttempt attempt;
  private final Sinks.Empty<Void> written = Sinks.unsafe().empty();
  private final ChannelWriter writer;

  private RequestSender(OutgoingRequest request, Channel channel, ClientAttempt attempt) {
    this.request = request;
    this.attempt = attempt;
    loop = NettyContext.of(channel);
    writer = new ChannelWriter(channel.pipeline().lastContext(), this);
  }

  /** Returns what Reactor Netty is to subscribe to. It never fails, since that would be logged. */
  static Mono<Void> send(
      OutgoingRequest request, HttpClientRequest head, NettyOutbound out, ClientAttempt attempt) {
    describe(request, head.requestHeaders().clear());
    Mono<Void> sending;
    if (request.stream() != null || request.length() > ChannelWriter.PIECE) {
      RequestSender sender = new RequestSender(request, ((Connection) head).channel(), attempt);
      sending = out.then().then(Mono.defer(sender::sendBody));
    } else {
      attempt.onSent();
      if (request.length() < 0) {
        return Mono.empty();
      }
      sending = out.sendObject(Buffers.wrap(request.bytes())).then();
    }
    return sending.onErrorResume(
        error -> {
          attempt.onWriteFailed(error);
          return Mono.never();
        });
  }

  private static void describe(OutgoingRequest request, HttpHeaders fields) {
    String host = request.missingHost();
    if (host != null) {
      fields.add("Host", host);
    }
    request.headers().forEach(fields::add);
    Gates.describeLength(request.length(), request.stream() != null, fields);
  }

  private Mono<Void> sendBody() {
    loop.postEvent(() -> write(request.bytes()));
    return written.asMono();
  }

  private void write(Bytes data) {
    if (attempt.isActive() && writer.write(data)) {
      onWritten();
    }
  }

  @Override
  public void onWritten() {
    ReadStream<Bytes> stream = request.stream();
    if (stream == null) {
      onItem(null, null);
    } else {
      stream.read().whenSettled(this::onItem);
    }
  }

  private void onItem(@Nullable Bytes item, @Nullable Throwable error) {
    if (error != null) {
      attempt.destroy(error);
    } else if (item != null) {
      write(item);
    } else {
      var unused = written.tryEmitEmpty();
      attempt.onSent();
    }
  }

  @Override
  public void onWriteProgress() {}

  @Override
  public void onWriteFailed(Throwable error) {
    attempt.onWriteFailed(error);
  }
}
