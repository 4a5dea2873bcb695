package io.triloop.vthread;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.BlockingHttpHandler;
import io.triloop.http.Response;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.LockContext;
import io.triloop.spi.http.Exchange;
import io.triloop.spi.http.HttpConnection;
import io.triloop.spi.http.HttpService;
import io.triloop.stream.ReadStream;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP connection as a loop on a thread of its own: read, call the handler, write.
 *
 * <p>While that thread is held up, in a handler that waits or in one direction of the socket, other
 * things may fall due: an earlier response, a body that a promise asked for, a 408. {@link #attend}
 * hands those to the transport, which starts a second thread only if they too have to wait.
 */
final class ThreadConnection extends HttpConnection implements Runnable {
  private record Wait(BooleanSupplier condition, Semaphore over) {}

  private final BlockingTransport socket;
  private final LockContext lock;
  private @Nullable Wait wait;

  private ThreadConnection(BlockingTransport socket, ConnectionServer server, HttpService service) {
    super(socket, server, service);
    this.socket = socket;
    lock = socket.context();
  }

  /** Serves an accepted transport, in its context. */
  static void serve(BlockingTransport socket, ConnectionServer server, HttpService service) {
    ThreadConnection connection = new ThreadConnection(socket, server, service);
    socket.listen(connection);
    if (connection.start()) {
      connection.lock.attendWith(connection::attend);
      // This thread takes the task next, with less on the stack that an idle connection keeps.
      connection.lock.post(connection);
    }
  }

  @Override
  public void run() {
    try {
      while (!isClosed()) {
        Exchange next = nextExchange();
        if (next != null) {
          respond(next);
        } else if (writing || !output.isEmpty()) {
          write();
        } else if (isEnding()) {
          end();
        } else if (reading) {
          waitUntil(() -> !reading || isEnding());
        } else {
          read();
        }
        lock.drain();
      }
    } catch (RuntimeException | Error e) {
      close(e);
      throw e;
    }
  }

  private void respond(Exchange request) {
    BlockingHttpHandler blocking = service.blockingHandler();
    if (blocking != null) {
      callBlocking(blocking, request);
    } else {
      awaitResponse(request);
    }
    while (true) {
      // An interrupt that user code left behind would close the socket.
      Thread.interrupted();
      if (output.size() >= BATCH_BYTES) {
        write();
      }
      ReadStream<Bytes> body = request.stream();
      if (body == null) {
        return;
      }
      if (blocking != null) {
        readItem(body, request);
      } else {
        awaitItem(body, request);
      }
    }
  }

  private static void callBlocking(BlockingHttpHandler handler, Exchange request) {
    Response response;
    try {
      response = handler.handle(request);
    } catch (Throwable e) {
      request.onResponse(null, e);
      return;
    }
    request.onResponse(response, null);
  }

  private static void readItem(ReadStream<Bytes> body, Exchange request) {
    Bytes item;
    try {
      item = body.readSync();
    } catch (Throwable e) {
      request.onItem(null, e);
      return;
    }
    request.onItem(item, null);
  }

  private void awaitResponse(Exchange request) {
    Promise<Response> answer = service.handle(request);
    Response ready = answer.getNow(null);
    if (ready != null) {
      request.onResponse(ready, null);
    } else {
      answer.whenSettled(request::onResponse);
      waitUntil(() -> request.hasResponseEnded() || request.stream() != null);
    }
  }

  private void awaitItem(ReadStream<Bytes> body, Exchange request) {
    Promise<@Nullable Void> taken =
        Promise.<@Nullable Bytes>attempt(body::read)
            .thenAccept(item -> request.onItem(item, null))
            .catchError(
                error -> {
                  request.onItem(null, error);
                  return null;
                });
    waitUntil(() -> taken.isSettled() || request.hasResponseEnded());
  }

  private void read() {
    reading = true;
    try {
      Bytes data = socket.readDirect();
      if (isClosed()) {
        socket.requestRead(); // The close lingers, and was counting on this read.
      } else if (data == null) {
        onEnd();
      } else {
        onData(data);
      }
    } catch (IOException e) {
      close(e);
    }
  }

  private void write() {
    if (writing) {
      waitUntil(() -> !writing || isClosed());
    }
    if (output.isEmpty() || isClosed()) {
      return;
    }
    writing = true;
    try {
      socket.writeDirect(output.take());
      onDrain();
    } catch (IOException e) {
      close(e);
    }
  }

  @Override
  protected boolean pullBody() {
    startWrite();
    if (reading || !needsInput()) {
      return false;
    }
    return lock.beneathUser(
        () -> {
          read();
          return true;
        });
  }

  /** Parks the connection's thread, unless its ticks and microtasks bring the condition about. */
  private void waitUntil(BooleanSupplier condition) {
    lock.drain();
    while (!condition.getAsBoolean()) {
      Semaphore over = new Semaphore(0);
      wait = new Wait(condition, over);
      long started = lock.beginCall();
      over.acquireUninterruptibly();
      lock.endCall(started);
    }
  }

  /** Starts what cannot wait for the connection's thread, and wakes that when its wait is over. */
  private void attend() {
    if (!isClosed()) {
      startWrite();
      if (isEnding() && !writing) {
        end();
      } else if (exchange != null && !reading && needsSecondThread()) {
        reading = true;
        socket.requestRead();
      }
      armTimer();
    }
    if (wait != null && wait.condition.getAsBoolean()) {
      wait.over.release();
      wait = null;
    }
  }

  // A write finds out by itself that the client has gone.
  private boolean needsSecondThread() {
    return needsInput() || (needsWatching() && !writing);
  }

  private void startWrite() {
    if (!writing && !output.isEmpty() && !isClosed()) {
      writing = !socket.write(output.take());
    }
  }

  @Override
  protected void onDemand() {
    // Whatever made the demand is followed by attend().
  }
}
