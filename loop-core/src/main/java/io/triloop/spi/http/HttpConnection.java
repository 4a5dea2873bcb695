package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.http.ServerOptions;
import io.triloop.spi.Connection;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Errors;
import io.triloop.spi.LingeringClose;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import io.triloop.spi.http.RequestTimer.Wait;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of a connection that speaks through the shared codec: the order of its
 * exchanges, its time-outs and its ending. A subclass does the waiting, by callbacks or by
 * blocking.
 *
 * <p>Requests are handled one at a time, so responses cannot overtake each other, and a client that
 * pipelines without reading is paused as soon as a write to it waits.
 */
public abstract class HttpConnection extends Connection implements Transport.Listener {
  /** Output past this size is written before more is made. */
  protected static final int BATCH_BYTES = 32 * 1024;

  protected final Transport transport;
  protected final HttpService service;
  protected final Input input = new Input();
  protected final Output output = new Output();
  private final Timer timer = new Timer();

  protected @Nullable Exchange exchange;

  /** Whether a read, or a write, is outstanding. The subclass sets them, and events clear them. */
  protected boolean reading;

  protected boolean writing;

  boolean inputEnded;
  private boolean ending;
  private boolean clientIsDone;
  private boolean closed;

  protected HttpConnection(Transport transport, ConnectionServer server, HttpService service) {
    super(transport.context(), server);
    this.transport = transport;
    this.service = service;
  }

  /**
   * Something other than a transport event needs attention: the body or the signal is wanted, or
   * the connection is to end. User code may be on the stack.
   */
  protected abstract void onDemand();

  /** Serves {@link RequestBody.Source#pullBody}: writes the output, and reads once. */
  protected boolean pullBody() {
    return false;
  }

  /**
   * Retires the present exchange if it is over, and returns the next if the input holds its head.
   */
  protected final @Nullable Exchange nextExchange() {
    retireExchange();
    if (exchange != null || ending) {
      return null;
    }
    try {
      int limit = service.options().maxHeaderBytes();
      RequestHead head = RequestHead.parse(input, limit);
      if (head == null) {
        ending = inputEnded || (isServerClosing() && input.isEmpty());
        return null;
      }
      timer.restart();
      Exchange next = newExchange(head, head.body(limit));
      exchange = next;
      decodeBody(next);
      return ending ? null : next;
    } catch (Refusal refusal) {
      refuse(refusal);
      return null;
    }
  }

  /** Makes the exchange of a head that has passed the checks. */
  protected Exchange newExchange(RequestHead head, @Nullable BodyDecoder decoder) throws Refusal {
    return new Exchange(this, head, decoder);
  }

  protected final void retireExchange() {
    Exchange current = exchange;
    if (current != null && current.hasResponseEnded()) {
      if (current.closesConnection() || isServerClosing()) {
        ending = true;
        clientIsDone = current.isClientsLast();
        exchange = null;
      } else if (current.isBodyComplete()) {
        exchange = null;
      }
    }
  }

  private void decodeBody(Exchange current) {
    if (current.isBodyComplete()) {
      return;
    }
    try {
      timer.onBodyBytes(current.decodeBody());
      if (inputEnded && !current.isBodyComplete()) {
        throw Refusal.malformed("the client hung up before the end of the body");
      }
    } catch (Refusal refusal) {
      refuse(refusal);
    }
  }

  private void refuse(Refusal refusal) {
    Exchange current = exchange;
    exchange = null;
    ending = true;
    if (current != null) {
      current.refuse(refusal);
    } else {
      var answer = refusal.response();
      Framing.of(answer, false, false, false).writeHead(answer, false, output);
      output.put(answer.bytes());
    }
  }

  /** Tells whether progress depends on a read. */
  protected final boolean needsInput() {
    Exchange current = exchange;
    return !ending && !inputEnded && (current == null ? !writing : current.wantsBody());
  }

  /** Tells whether to read only to learn that the client has gone. */
  protected final boolean needsWatching() {
    return exchange != null
        && exchange.wantsWatching()
        && exchange.isBodyComplete()
        && input.isEmpty()
        && !inputEnded;
  }

  /** Sets the time-out for the wait that is about to begin. */
  protected final void armTimer() {
    if (closed) {
      return;
    }
    if (writing) {
      timer.waitFor(Wait.WRITE);
    } else if (exchange != null) {
      timer.waitFor(exchange.wantsBody() ? Wait.BODY : Wait.NOTHING);
    } else {
      timer.waitFor(input.isEmpty() ? Wait.REQUEST : Wait.HEADERS);
    }
  }

  /** Tells whether no more requests will be served: write the output, then {@link #end}. */
  protected final boolean isEnding() {
    return ending;
  }

  protected final boolean isClosed() {
    return closed;
  }

  final boolean isShuttingDown() {
    return isServerClosing();
  }

  /** Closes the connection, all its output having been written. */
  protected final void end() {
    if (closed) {
      return;
    }
    closed = true;
    timer.cancel();
    if (clientIsDone && input.isEmpty()) {
      transport.close();
      return;
    }
    var state = reading ? LingeringClose.Input.READ_OUTSTANDING : LingeringClose.Input.IDLE;
    LingeringClose.begin(transport, this, inputEnded ? LingeringClose.Input.ENDED : state, false);
  }

  @Override
  public void onData(Bytes data) {
    reading = false;
    if (!ending) {
      input.append(data);
      if (exchange != null) {
        decodeBody(exchange);
      }
    }
  }

  @Override
  public void onEnd() {
    reading = false;
    inputEnded = true;
    if (exchange != null) {
      decodeBody(exchange);
    }
    if (exchange != null && !exchange.hasResponseEnded()) {
      exchange.onClientEnd();
    }
  }

  @Override
  public void onDrain() {
    writing = false;
    timer.waitFor(Wait.NOTHING);
  }

  @Override
  public final void onProgress() {
    timer.waitFor(Wait.NOTHING);
    armTimer();
  }

  @Override
  public final void onClose(@Nullable Throwable error) {
    close(error);
    finishConnection();
  }

  @Override
  protected final void abort(Throwable reason) {
    close(reason);
  }

  /** Closes now, and abandons the exchange. */
  protected final void close(@Nullable Throwable error) {
    Exchange current = exchange;
    exchange = null;
    ending = true;
    closed = true;
    timer.cancel();
    transport.close();
    if (current != null) {
      current.abandon(
          error == null
              ? Errors.destroyed(describe())
              : Errors.translate(error, writing ? "write" : "read", transport.remoteAddress()));
    }
  }

  @Override
  protected final void onServerShutdown() {
    if (closed) {
      return;
    }
    retireExchange();
    if (exchange == null && input.isEmpty() && output.isEmpty() && !writing && !ending) {
      close(null);
    } else {
      onDemand();
    }
  }

  @Override
  protected final String describe() {
    return "HTTP connection " + Errors.name(transport.remoteAddress());
  }

  private final class Timer extends RequestTimer {
    @Override
    protected SerialContext context() {
      return context;
    }

    @Override
    protected ServerOptions options() {
      return service.options();
    }

    @Override
    protected void onTimeout(@Nullable Refusal refusal) {
      if (refusal == null) {
        close(exchange == null ? null : new SocketTimeoutException());
      } else {
        refuse(refusal);
        onDemand();
      }
    }
  }
}
