package io.triloop.bench.server;

import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.ServerControl;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every Java server takes, with the API or without, and the terms that follow. */
public final class ServerArguments {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
  int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen (default: ${DEFAULT-VALUE}).")
  String host = "127.0.0.1";

  @Option(names = "--tcp-echo", description = "Echo raw TCP, instead of serving HTTP.")
  boolean echo;

  @Option(
      names = "--backend-port",
      paramLabel = "N",
      description = "The port on 127.0.0.1 of the server whose /delay is called by /fan-out.")
  @Nullable Integer backendPort;

  public boolean isEcho() {
    return echo;
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(host, port);
  }

  /** The API's defaults, which the servers without it copy. */
  public ServerOptions options() {
    return ServerOptions.of(ListenOptions.port(checkPort("--port", port, 0)).withHost(host));
  }

  /** Throws a {@link RouteException} if there is no backend. */
  public InetSocketAddress backend() {
    if (backendPort == null) {
      throw RouteException.needs("--backend-port");
    }
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), backendPort);
  }

  /** States the settings that must be equal for all. */
  public void stateTerms(ServerControl control) {
    ServerOptions options = options();
    control
        .equal("backlog", options.listen().backlog())
        .equal("TCP_NODELAY", options.listen().socket().noDelay());
    if (!echo) {
      control
          .equal("header limit", Units.formatSize(options.maxHeaderBytes()))
          .equal("keep-alive", Units.formatDuration(options.keepAliveTimeout()));
    }
    if (backendPort != null) {
      checkPort("--backend-port", backendPort, 1);
      control.equal("client pool", Routes.BACKEND_CONNECTIONS);
    }
  }

  private static int checkPort(String option, int port, int least) {
    if (port < least || port > 65_535) {
      throw new UsageException(option + " must be from " + least + " to 65535, not " + port);
    }
    return port;
  }
}
