package io.triloop.reactor;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Headers;
import io.triloop.spi.Errors;
import io.triloop.spi.http.ClientBackend.Received;
import io.triloop.spi.http.ClientCall;
import io.triloop.spi.http.ClientErrors;
import io.triloop.spi.http.OutgoingRequest;
import io.triloop.spi.http.Refusal;
import io.triloop.spi.http.ResponseHead;
import io.triloop.spi.http.ResponseParser;
import io.triloop.stream.ReadStream;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.NettyOutbound;
import reactor.netty.http.client.HttpClientRequest;
import reactor.netty.http.client.HttpClientResponse;
import reactor.util.context.Context;

/**
 * One request and its response through Reactor Netty, and the stream of the rest of the body. Once
 * it has a connection, it runs on that connection's loop.
 *
 * <p>Input goes through the shared parser first, and only the final response reaches Netty's
 * decoder, which would take a 103 for it and leave surplus bytes for the next request.
 */
final class ClientAttempt implements ReadStream<Bytes> {
  private final ReactorClient.Route route;
  private final ClientCall call;
  private final OutgoingRequest request;
  private final ResponseParser parser;
  private final Disposable.Swap subscription = Disposables.swap();
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile @Nullable ClientGate gate;
  private volatile @Nullable Throwable abortReason;

  // Confined to the connection's loop.
  private final BodyQueue body = new BodyQueue();
  private @Nullable HttpClientResponse response;
  private @Nullable Bytes heldBack;
  private boolean sent;
  private boolean heard;
  private boolean reported;

  /** Called in the call's context. */
  ClientAttempt(ReactorClient.Route route, ClientCall call) {
    this.route = route;
    this.call = call;
    request = call.request();
    parser = new ResponseParser(request.method().equals("HEAD"), route.options().maxHeaderBytes());
  }

  void start() {
    call.onAbort(this::destroy);
    subscribe();
  }

  private void subscribe() {
    var unused =
        route
            .client
            .request(HttpMethod.valueOf(request.method()))
            .uri(request.target())
            .send(this::send)
            .response(
                (head, content) -> {
                  response = head;
                  return content;
                })
            // The connection's loop may have to cancel before subscribe() has returned here.
            .doOnSubscribe(begun -> subscription.replace(begun::cancel))
            .subscribe(
                content -> body.add(Buffers.share(content)),
                this::onReactorError,
                null,
                Context.of(ClientAttempt.class, this));
  }

  /** The connection could not be made; other failures reach the gate first. */
  private void onReactorError(Throwable error) {
    if (String.valueOf(error.getMessage()).startsWith("Error while acquiring")) {
      subscribe(); // The pool gives up after two connections that have just closed.
    } else if (gate == null) {
      if (end()) {
        call.fail(NettyErrors.unwrap(error), false);
      }
    } else {
      gate().loop.postEvent(() -> fail(NettyErrors.unwrap(error), false));
    }
  }

  void onClaimed(ClientGate claimed) {
    gate = claimed;
    // Read after the gate is set, so that either this sees an abort or the abort sees the gate.
    if (abortReason != null) {
      subscription.dispose();
      claimed.close(false);
    }
  }

  private Mono<Void> send(HttpClientRequest head, NettyOutbound outbound) {
    ClientGate connection = ((Connection) head).channel().pipeline().get(ClientGate.class);
    connection.claim(this);
    connection.setReading(true);
    return RequestSender.send(request, head, outbound, this);
  }

  void onWriteFailed(Throwable error) {
    gate().loop.postEvent(() -> onBroken(NettyErrors.unwrap(error)));
  }

  void onSent() {
    sent = true;
    Bytes last = heldBack;
    if (last != null && isActive()) {
      advance(last);
    }
  }

  /** Takes what the server sent, or null at its end. */
  void onInput(@Nullable Bytes data) {
    if (heldBack != null) {
      // The response was whole, but the server is done with the connection after all.
      parser.feedEnd();
      advance(heldBack);
    } else if (data == null) {
      parser.feedEnd();
      if (parser.isDone()) {
        advance(Bytes.EMPTY);
      } else {
        onBroken(ClientErrors.hangUp());
      }
    } else {
      heard = true;
      try {
        advance(parser.feed(data));
      } catch (Refusal e) {
        fail(e, false);
      }
    }
  }

  private void advance(Bytes piece) {
    ResponseHead head = parser.head();
    if (head == null) {
      return;
    }
    ClientGate connection = gate();
    boolean reusable = parser.isReusable() && !request.saysClose();
    // Reactor Netty would cut the request short at the end of the response.
    boolean early = parser.isReusable() && !sent && head.status() < 300;
    boolean last = parser.isDone() && !early;
    heldBack = early ? piece : null;
    if (last) {
      leave(connection, reusable && sent);
    }
    // A head with no body is the end of the response too.
    if (response == null && !(early && piece.isEmpty())) {
      connection.admit(head.bytes());
    }
    HttpClientResponse decoded = response;
    if (decoded != null && !early) {
      boolean chunked = decoded.responseHeaders().contains(HttpHeaderNames.TRANSFER_ENCODING);
      connection.admit(Gates.frame(piece, chunked, last));
    }
    if (last) {
      finish(connection, reusable && sent);
    }
    if (decoded != null) {
      report(decoded);
    } else if (!early) {
      call.fail(Refusal.malformed("the response cannot be decoded"), false);
    }
    if (isActive() && !body.isEmpty()) {
      connection.setReading(false);
    }
  }

  private void leave(ClientGate connection, boolean reusable) {
    if (reusable) {
      connection.giveBack();
    } else {
      Connection.from(connection.channel()).markPersistent(false);
    }
  }

  private void finish(ClientGate connection, boolean reusable) {
    body.end(null);
    if (!reusable) {
      subscription.dispose();
      connection.close(sent);
    }
    end();
  }

  private void report(HttpClientResponse decoded) {
    if (reported) {
      body.deliver();
      return;
    }
    reported = true;
    Bytes first = body.takeAll();
    call.respond(
        new Received(
            decoded.status().code(),
            decoded.status().reasonPhrase(),
            Headers.of(decoded.responseHeaders()),
            first,
            isActive() ? this : null));
  }

  @Override
  public Promise<@Nullable Bytes> read() {
    ClientGate connection = gate();
    return connection.loop.<@Nullable Bytes>call(
        () -> {
          Promise<@Nullable Bytes> next = body.read();
          if (isActive() && body.isEmpty()) {
            connection.setReading(true);
          }
          return next;
        });
  }

  /** The connection has failed or ended. */
  void onBroken(Throwable error) {
    boolean stale = isActive() && gate().isReused() && !heard;
    if (stale) {
      route.closeIdle(); // They are older than this one.
    }
    fail(error, stale);
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    Throwable error = reason != null ? reason : Errors.destroyed("the response");
    abortReason = error;
    ClientGate connection = gate;
    if (connection != null) {
      connection.loop.dispatch(() -> fail(error, false));
    } else {
      subscription.dispose();
      end();
    }
  }

  private void fail(Throwable error, boolean stale) {
    if (!end()) {
      return;
    }
    gate().close(false);
    subscription.dispose();
    body.end(error);
    body.deliver();
    if (!reported) {
      reported = true;
      call.fail(error, stale);
    }
  }

  /** Returns false if this had ended already. */
  private boolean end() {
    boolean first = ended.compareAndSet(false, true);
    if (first) {
      route.onAttemptEnded();
    }
    return first;
  }

  boolean isActive() {
    return !ended.get();
  }

  private ClientGate gate() {
    return Objects.requireNonNull(gate);
  }
}
