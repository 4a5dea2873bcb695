package io.triloop.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.helidon.http.Header;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import io.helidon.webserver.http1.Http1Config;
import io.triloop.bench.server.Parameter;
import io.triloop.bench.server.RouteException;
import io.triloop.bench.server.Routes;
import io.triloop.bench.server.Running;
import io.triloop.bench.server.ServerArguments;
import java.util.logging.Level;
import java.util.logging.Logger;

/** {@code /plaintext} and {@code /delay} on Helidon's web server. */
final class HelidonPeer {
  private static final Header TEXT =
      HeaderValues.createCached(HeaderNames.CONTENT_TYPE, Routes.TEXT);
  private static final byte[] HELLO = Routes.HELLO.getBytes(UTF_8);

  // Held, since the logging system keeps a logger's level only as long as the logger.
  private static final Logger LOG = Logger.getLogger("io.helidon");

  private HelidonPeer() {}

  static Running start(ServerArguments arguments) {
    LOG.setLevel(Level.WARNING);
    WebServer server =
        WebServer.builder()
            .address(arguments.address().getAddress())
            .port(arguments.address().getPort())
            .backlog(arguments.options().listen().backlog())
            .idleConnectionTimeout(arguments.options().keepAliveTimeout())
            .connectionOptions(
                socket ->
                    socket
                        .tcpNoDelay(arguments.options().listen().socket().noDelay())
                        .readTimeout(arguments.options().keepAliveTimeout()))
            .addProtocol(
                Http1Config.builder().maxHeadersSize(arguments.options().maxHeaderBytes()).build())
            .shutdownHook(false)
            .routing(
                routes ->
                    routes
                        .get("/plaintext", (request, response) -> response.header(TEXT).send(HELLO))
                        .get("/delay", HelidonPeer::delay)
                        .error(
                            RouteException.class,
                            (request, response, refusal) ->
                                response
                                    .status(refusal.status())
                                    .header(TEXT)
                                    .send(refusal.body())))
            .build()
            .start();
    return new Running(server.port(), server::stop);
  }

  private static void delay(ServerRequest request, ServerResponse response)
      throws InterruptedException {
    Parking.sleep(Parameter.WAIT.inTarget("?" + request.query().rawValue()));
    response.header(TEXT).send(HELLO);
  }
}
