package io.triloop.spi.tls;

import io.triloop.AbortSignal;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.Timeout;
import io.triloop.net.ConnectOptions;
import io.triloop.net.TlsOptions;
import io.triloop.spi.Connection;
import io.triloop.spi.ConnectionServer;
import io.triloop.spi.Errors;
import io.triloop.spi.Transport;
import java.lang.System.Logger.Level;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** A connection that is shaking hands: it has a time limit, is counted, and can be aborted. */
public final class Handshake extends Connection {
  private final Transport plain;
  private @Nullable Throwable abortReason;

  private Handshake(Transport plain, @Nullable ConnectionServer server) {
    super(plain.context(), server);
    this.plain = plain;
  }

  /**
   * Returns what a server gives to {@code Network.listen}: if its options ask for TLS, {@code
   * onAccept} gets only connections whose handshake has succeeded.
   */
  public static Consumer<Transport> before(Consumer<Transport> onAccept, ConnectionServer server) {
    TlsOptions tls = server.options().tls();
    if (tls == null) {
      return onAccept;
    }
    return plain ->
        new Handshake(plain, server)
            .run(
                () -> Engines.server(tls),
                tls,
                AbortSignal.NEVER,
                (secure, error) -> {
                  if (error == null) {
                    onAccept.accept(secure);
                  } else {
                    // Anyone can cause this, so it must not be able to flood the log.
                    Errors.LOG.log(Level.DEBUG, "A TLS handshake failed", error);
                  }
                });
  }

  /** Secures an outgoing connection, or closes it and rejects. */
  public static Promise<Transport> client(
      Transport plain, ConnectOptions options, TlsOptions tls, AbortSignal signal) {
    Deferred<Transport> result = plain.context().runtime().deferred();
    Supplier<SSLEngine> engine = () -> Engines.client(tls, options.host(), options.port());
    plain
        .context()
        .dispatch(() -> new Handshake(plain, null).run(engine, tls, signal, result::settle));
    return result.promise();
  }

  private void run(
      Supplier<SSLEngine> engine,
      TlsOptions tls,
      AbortSignal signal,
      BiConsumer<Transport, @Nullable Throwable> outcome) {
    Promise<Transport> secured =
        Promise.attempt(() -> context.runtime().network().secure(plain, engine.get()));
    start();
    Timeout timer =
        context
            .runtime()
            .timers()
            .setTimeout(() -> abort(TlsErrors.handshakeTimedOut()), tls.handshakeTimeout());
    Registration listener = signal.onAbort(this::abort);
    secured.whenSettled(
        (secure, error) -> {
          timer.cancel();
          listener.cancel();
          Throwable failure = abortReason != null ? abortReason : error;
          if (failure == null) {
            finish(); // The server's count passes to the connection that takes over.
            outcome.accept(secure, null);
          } else {
            plain.close();
            finishConnection();
            outcome.accept(plain, Errors.translate(failure, "handshake", plain.remoteAddress()));
          }
        });
  }

  @Override
  protected void abort(Throwable reason) {
    if (isOpen() && abortReason == null) {
      abortReason = reason;
      plain.close();
    }
  }

  @Override
  protected void onServerShutdown() {
    abort(Errors.destroyed("the server"));
  }

  @Override
  protected String describe() {
    return "TLS handshake " + Errors.name(plain.remoteAddress());
  }
}
