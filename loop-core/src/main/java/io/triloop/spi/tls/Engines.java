package io.triloop.spi.tls;

import io.triloop.net.TlsOptions;
import io.triloop.spi.Hosts;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/** Sets up engines as options say, the same way on every runtime. */
public final class Engines {
  private Engines() {}

  /** Returns an engine for an accepted connection. */
  public static SSLEngine server(TlsOptions options) {
    SSLEngine engine = options.context().createSSLEngine();
    engine.setUseClientMode(false);
    if (options.clientCertificateRequired()) {
      engine.setNeedClientAuth(true);
    }
    return engine;
  }

  /** Returns an engine that asks for the host by name, and checks the certificate against it. */
  public static SSLEngine client(TlsOptions options, String host, int port) {
    String name = Objects.requireNonNullElse(options.serverName(), host);
    if (name.endsWith(".")) {
      name = name.substring(0, name.length() - 1);
    }
    SSLEngine engine = options.context().createSSLEngine(name, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    // By itself the JDK leaves out a name with no dot. It refuses to send one with an underscore.
    if (!Hosts.isLiteral(name) && !name.contains("_")) {
      parameters.setServerNames(List.of(new SNIHostName(name)));
    }
    engine.setSSLParameters(parameters);
    return engine;
  }
}
