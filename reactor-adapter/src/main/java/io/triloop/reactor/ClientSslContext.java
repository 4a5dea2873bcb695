package io.triloop.reactor;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.triloop.net.TlsOptions;
import io.triloop.spi.http.Origin;
import io.triloop.spi.tls.Engines;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;

/** Gives Reactor Netty engines for one origin, set up as on every other runtime. */
final class ClientSslContext extends SslContext {
  private final TlsOptions options;
  private final Origin origin;

  ClientSslContext(TlsOptions options, Origin origin) {
    this.options = options;
    this.origin = origin;
  }

  @Override
  public SSLEngine newEngine(ByteBufAllocator allocator) {
    return Engines.client(options, origin.bareHost(), origin.port());
  }

  @Override
  public SSLEngine newEngine(ByteBufAllocator allocator, String host, int port) {
    return newEngine(allocator);
  }

  @Override
  public boolean isClient() {
    return true;
  }

  @Override
  public List<String> cipherSuites() {
    return List.of(options.context().getDefaultSSLParameters().getCipherSuites());
  }

  @Override
  public SSLSessionContext sessionContext() {
    return options.context().getClientSessionContext();
  }

  @Override
  @SuppressWarnings("deprecation") // Deprecated, and yet abstract.
  public io.netty.handler.ssl.ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return List::of;
  }
}
