package io.triloop.spi;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.Timeout;
import io.triloop.net.ConnectOptions;
import io.triloop.net.TlsOptions;
import io.triloop.spi.tls.Handshake;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.util.List;

/** Opens a connection: looks the host up, and tries its addresses in turn, each for a time. */
public final class Connector {
  private final AbstractRuntime runtime;
  private final ConnectOptions options;
  private final AbortSignal signal;

  private Connector(AbstractRuntime runtime, ConnectOptions options, AbortSignal signal) {
    this.runtime = runtime;
    this.options = options;
    this.signal = signal;
  }

  /** Returns a transport, which the caller must give to a {@link Connection} or close. */
  public static Promise<Transport> connect(
      AbstractRuntime runtime, ConnectOptions options, AbortSignal signal) {
    Promise<Transport> connected =
        Hosts.resolve(runtime, options.host(), signal)
            .thenCompose(new Connector(runtime, options, signal)::tryInTurn);
    TlsOptions tls = options.tls();
    return tls == null
        ? connected
        : connected.thenCompose(plain -> Handshake.client(plain, options, tls, signal));
  }

  private Promise<Transport> tryInTurn(List<InetAddress> hosts) {
    var address = new InetSocketAddress(hosts.getFirst(), options.port());
    return attempt(address)
        .catchCompose(
            error -> {
              if (signal.aborted()) {
                return Promise.reject(error);
              }
              return hosts.size() > 1
                  ? tryInTurn(hosts.subList(1, hosts.size()))
                  : Promise.reject(Errors.translate(error, "connect", address));
            });
  }

  private Promise<Transport> attempt(InetSocketAddress address) {
    AbortController late = new AbortController();
    Timeout timer =
        runtime
            .timers()
            .setTimeout(() -> late.abort(new SocketTimeoutException()), options.timeout())
            .unref();
    return Operation.<Transport>start(
            runtime,
            "connect",
            signal == AbortSignal.NEVER ? late.signal() : AbortSignal.any(signal, late.signal()),
            result -> {
              result.onLateResult(transport -> transport.context().dispatch(transport::close));
              runtime.network().connect(address, options.socket(), result);
            })
        .finallyDo(timer::cancel);
  }
}
