package io.triloop.spi;

import io.triloop.AbortSignal;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every server does beside accepting: the connection cap, and shutting down. */
public final class ConnectionServer extends Handle implements Server {
  private final String protocol;
  private final ListenOptions options;
  private final AtomicInteger connections = new AtomicInteger();
  private final Deferred<@Nullable Void> closed;
  private volatile Network.@Nullable Listener listener;
  private volatile boolean closing;
  private boolean portIsFree;
  private Registration graceTimer = Registration.NONE;

  private ConnectionServer(SerialContext context, String protocol, ListenOptions options) {
    super(context);
    this.protocol = protocol;
    this.options = options;
    closed = new Deferred<>(context);
  }

  /** Resolves the host, and has {@code bind} listen there. */
  public static Promise<Server> start(
      AbstractRuntime runtime,
      String protocol,
      ListenOptions options,
      BiFunction<InetSocketAddress, ConnectionServer, Promise<Network.Listener>> bind) {
    return Operation.start(
        runtime,
        "listen",
        AbortSignal.NEVER,
        result -> {
          var server = new ConnectionServer(result.context(), protocol, options);
          result.onLateResult(Server::close);
          Hosts.resolve(runtime, options.host(), AbortSignal.NEVER)
              .then(found -> new InetSocketAddress(found.getFirst(), options.port()))
              .thenCompose(address -> bind.apply(address, server))
              .whenSettled((bound, error) -> server.onBound(bound, error, result));
        });
  }

  private void onBound(
      Network.Listener bound, @Nullable Throwable error, Operation<Server> result) {
    if (error != null) {
      var address = InetSocketAddress.createUnresolved(options.host(), options.port());
      result.reject(Errors.translate(error, "listen", address));
      return;
    }
    listener = bound;
    open();
    result.resolve(this);
  }

  public ListenOptions options() {
    return options;
  }

  /** Counts a new connection in, unless the server is full or closing. Safe from any thread. */
  public boolean admit() {
    if (connections.incrementAndGet() <= options.maxConnections() && !closing) {
      return true;
    }
    connectionClosed();
    return false;
  }

  /** Counts a connection out. A {@link Connection} does this itself. Safe from any thread. */
  public void connectionClosed() {
    if (connections.decrementAndGet() == 0 && closing) {
      context.execute(this::finishIfDrained);
    }
  }

  boolean isClosing() {
    return closing;
  }

  @Override
  public InetSocketAddress address() {
    return Objects.requireNonNull(listener).address();
  }

  @Override
  public int connections() {
    return connections.get();
  }

  @Override
  public Promise<@Nullable Void> shutdown(Duration grace) {
    context.dispatch(
        () -> {
          if (stopAccepting()) {
            graceTimer = context.runtime().timers().setTimeout(this::close, grace);
            forEachConnection(Connection::onServerShutdown);
          }
        });
    return closed();
  }

  @Override
  public void close() {
    context.dispatch(() -> abort(Errors.destroyed("the server")));
  }

  @Override
  protected void abort(Throwable reason) {
    stopAccepting();
    if (!context.runtime().isClosed()) {
      forEachConnection(connection -> connection.abort(reason));
    }
  }

  private boolean stopAccepting() {
    if (closing) {
      return false;
    }
    closing = true;
    Objects.requireNonNull(listener)
        .close()
        .whenSettled(
            (unused, error) -> {
              portIsFree = true;
              finishIfDrained();
            });
    return true;
  }

  // Contexts already list their handles, so a set of connections here would only cost memory.
  private void forEachConnection(Consumer<Connection> action) {
    if (connections.get() > 0) {
      context
          .runtime()
          .forEachHandle(
              handle -> {
                if (handle instanceof Connection connection && connection.server == this) {
                  action.accept(connection);
                }
              });
    }
  }

  private void finishIfDrained() {
    if (portIsFree && connections.get() == 0 && finish()) {
      graceTimer.cancel();
      closed.resolve(null);
    }
  }

  @Override
  public Promise<@Nullable Void> closed() {
    return closed.promise();
  }

  @Override
  public Server ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public Server unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected String describe() {
    return protocol + " server " + Errors.name(address());
  }
}
