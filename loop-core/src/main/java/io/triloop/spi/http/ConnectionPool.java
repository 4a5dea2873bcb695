package io.triloop.spi.http;

import io.triloop.AbortController;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.http.ClientOptions;
import io.triloop.net.ConnectOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Connector;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP client over any runtime's transports. Each connection stays in the context where it was
 * made: an event loop, or a lock of its own, so that its users never wait for one another.
 */
public final class ConnectionPool implements ClientBackend {
  final ClientOptions options;
  private final AbstractRuntime runtime;
  private final PoolLedger<ClientConnection, Waiter> ledger;

  /** Makes an empty pool. */
  public ConnectionPool(AbstractRuntime runtime, ClientOptions options) {
    this.runtime = runtime;
    this.options = options;
    ledger = new PoolLedger<>(options);
  }

  @Override
  public void send(ClientCall call) {
    ClientConnection idle = takeIdle(call);
    if (idle != null) {
      new ClientExchange(idle, call).start();
    } else {
      obtain(call).whenSettled((connection, error) -> start(call, connection, error));
    }
  }

  private static void start(
      ClientCall call, ClientConnection connection, @Nullable Throwable error) {
    if (error == null) {
      new ClientExchange(connection, call).start();
    } else {
      call.fail(error, false);
    }
  }

  @Override
  public void sendBlocking(ClientCall call) {
    for (boolean sent = false; !sent; ) {
      ClientConnection connection = takeIdle(call);
      if (connection == null) {
        Promise<ClientConnection> coming = obtain(call);
        try {
          connection = coming.await();
        } catch (RuntimeException e) {
          call.fail(e, false);
          // After an interrupt a connection may still have come, and must go back.
          coming.whenSettled((late, error) -> start(call, late, error));
          return;
        }
      }
      sent = new ClientExchange(connection, call).runBlocking();
    }
  }

  private @Nullable ClientConnection takeIdle(ClientCall call) {
    SerialContext caller = call.context();
    return ledger.takeIdle(
        call.request().origin(), idle -> caller instanceof LockContext || idle.context() == caller);
  }

  private Promise<ClientConnection> obtain(ClientCall call) {
    Origin origin = call.request().origin();
    Waiter waiter = new Waiter(origin, call.context());
    switch (ledger.enqueue(origin, waiter)) {
      case OPEN -> waiter.open();
      case TAKE_IDLE -> {
        ClientConnection idle = takeIdle(call);
        return idle != null ? Promise.resolve(idle) : obtain(call);
      }
      case REFUSED -> waiter.result.reject(ClientErrors.queueFull(origin, options));
      case WAIT -> {}
    }
    call.onAbort(waiter::abort);
    return waiter.result.promise();
  }

  /** Takes back a connection that is fit for another request. Called in its context. */
  void release(ClientConnection connection) {
    Waiter next = ledger.release(connection.origin, connection);
    if (next != null) {
      next.give(connection);
    } else if (ledger.isClosed()) {
      retire(connection);
    }
  }

  /** Closes a connection unless a request has just taken it. Called in its context. */
  void retire(ClientConnection connection) {
    if (ledger.removeIdle(connection.origin, connection)) {
      connection.closeGently();
    }
  }

  /** Closes an origin's idle connections: they are older than one that has proved stale. */
  void retireIdle(Origin origin) {
    closeAll(ledger.drainIdle(origin));
  }

  /** Frees the place of a connection that has closed, or was never made. */
  void onClosed(Origin origin, @Nullable ClientConnection connection) {
    Waiter next = ledger.vacate(origin, connection);
    if (next != null) {
      next.context.execute(next::open);
    }
  }

  @Override
  public void close() {
    closeAll(ledger.close());
  }

  private static void closeAll(List<ClientConnection> idle) {
    idle.forEach(connection -> connection.context().dispatch(connection::closeGently));
  }

  /** A call that has no connection yet. */
  private final class Waiter {
    final Origin origin;
    final SerialContext context;
    final Deferred<ClientConnection> result;
    private final AbortController controller = new AbortController();

    Waiter(Origin origin, SerialContext context) {
      this.origin = origin;
      this.context = context;
      result = new Deferred<>(context);
    }

    void abort(Throwable reason) {
      ledger.leave(origin, this);
      controller.abort(reason);
      result.reject(reason);
    }

    void give(ClientConnection connection) {
      context.dispatch(
          () -> {
            if (controller.signal().aborted()) {
              connection.context().execute(connection::giveBack);
            } else {
              result.resolve(connection);
            }
          });
    }

    void open() {
      ConnectOptions plain =
          ConnectOptions.to(origin.bareHost(), origin.port()).withTimeout(options.connectTimeout());
      ConnectOptions where = origin.secure() ? plain.withTls(options.tls()) : plain;
      SerialContext home = context instanceof LockContext ? new LockContext(runtime) : context;
      home.dispatch(
          () -> Connector.connect(runtime, where, controller.signal()).whenSettled(this::onOpened));
    }

    private void onOpened(Transport transport, @Nullable Throwable error) {
      if (error == null) {
        transport
            .context()
            .dispatch(() -> give(new ClientConnection(ConnectionPool.this, origin, transport)));
      } else {
        onClosed(origin, null);
        result.reject(error);
      }
    }
  }
}
