package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Response;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Transport;
import io.triloop.stream.ReadStream;
import org.jspecify.annotations.Nullable;

/**
 * Drives an HTTP connection by a transport's events.
 *
 * <p>Every event ends in {@link #advance}, which does all that can be done without waiting and then
 * writes once. When user code leaves ticks or microtasks behind, {@code advance} steps aside until
 * they have run: they come before the next handler, and may well add to the same write.
 */
public class CallbackConnection extends HttpConnection implements Runnable {
  private boolean awaitingItem;

  // A tick that a microtask queues runs once the microtasks are used up.
  private enum Resumption {
    NONE,
    AS_MICROTASK,
    AS_TICK
  }

  private Resumption resumption = Resumption.NONE;

  protected CallbackConnection(Transport transport, ConnectionServer server, HttpService service) {
    super(transport, server, service);
  }

  /** Serves an accepted transport, in its context. */
  public static void serve(Transport transport, ConnectionServer server, HttpService service) {
    new CallbackConnection(transport, server, service).serve();
  }

  protected final void serve() {
    transport.listen(this);
    if (start()) {
      advance();
    }
  }

  private void advance() {
    while (!writing && produce()) {
      if (context.hasQueuedWork()) {
        onDemand();
        return;
      }
    }
    writeAndWait();
  }

  /**
   * Writes the output, and asks for what is needed next. It runs no user code, and may be put off.
   */
  protected void writeAndWait() {
    flush();
    retireExchange();
    if (isEnding() && !writing) {
      end();
      return;
    }
    if (!reading && (needsInput() || needsWatching())) {
      reading = true;
      transport.requestRead();
    }
    armTimer();
  }

  /** Calls the next handler, or reads the response's stream. Returns false if neither is due. */
  private boolean produce() {
    if (isClosed()) {
      return false;
    }
    if (output.size() >= BATCH_BYTES) {
      flush();
      return true;
    }
    Exchange next = nextExchange();
    if (next != null) {
      Promise<Response> answer = service.handle(next);
      Response ready = answer.getNow(null);
      if (ready != null) {
        next.onResponse(ready, null);
      } else {
        answer.whenSettled(
            (response, error) -> {
              next.onResponse(response, error);
              resumeAsTick();
            });
      }
      return true;
    }
    Exchange current = exchange;
    ReadStream<Bytes> stream = current == null || awaitingItem ? null : current.stream();
    if (current == null || stream == null) {
      return false;
    }
    awaitingItem = true;
    Promise.<@Nullable Bytes>attempt(stream::read)
        .whenSettled(
            (item, error) -> {
              awaitingItem = false;
              current.onItem(item, error);
              resumeAsTick();
            });
    return true;
  }

  private void flush() {
    if (!writing && !output.isEmpty() && !isClosed()) {
      writing = !transport.write(output.take());
    }
  }

  @Override
  protected void onDemand() {
    if (resumption == Resumption.NONE) {
      resumption = Resumption.AS_MICROTASK;
      context.queueMicrotask(this);
    }
  }

  private void resumeAsTick() {
    if (resumption == Resumption.NONE) {
      resumption = Resumption.AS_TICK;
      context.nextTick(this);
    }
  }

  @Override
  public void run() {
    boolean wasMicrotask = resumption == Resumption.AS_MICROTASK;
    resumption = Resumption.NONE;
    if (wasMicrotask) {
      resumeAsTick();
    } else {
      advance();
    }
  }

  @Override
  public void onData(Bytes data) {
    super.onData(data);
    afterEvent();
  }

  @Override
  public void onEnd() {
    super.onEnd();
    afterEvent();
  }

  @Override
  public void onDrain() {
    super.onDrain();
    afterEvent();
  }

  private void afterEvent() {
    if (context.hasQueuedWork()) {
      onDemand();
    } else {
      advance();
    }
  }
}
