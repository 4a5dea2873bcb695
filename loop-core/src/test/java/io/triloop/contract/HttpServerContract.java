package io.triloop.contract;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.HttpHandler;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.net.Server;
import io.triloop.stream.ReadStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The base of the HTTP server's tests, each of which runs in both handler styles. */
@ParameterizedClass(name = "blocking={0}")
@ValueSource(booleans = {false, true})
abstract class HttpServerContract extends Contract {
  static final ServerOptions DEFAULTS = ServerOptions.port(0);

  @Parameter boolean blocking;

  Server server;
  private final List<RawHttp> clients = new ArrayList<>();

  /** Starts the server, and connects to it. */
  final RawHttp serve(HttpHandler handler) throws IOException {
    return serve(DEFAULTS, handler);
  }

  final RawHttp serve(ServerOptions options, HttpHandler handler) throws IOException {
    server =
        (blocking
                ? runtime.http().listenBlocking(options, request -> handler.handle(request).await())
                : runtime.http().listen(options, handler))
            .await();
    return connect();
  }

  final RawHttp connect() throws IOException {
    clients.add(new RawHttp(server.port()));
    return clients.getLast();
  }

  @AfterEach
  final void closeClients() throws IOException {
    for (RawHttp client : clients) {
      client.close();
    }
  }

  static Promise<Response> text(String text) {
    return Promise.resolve(Response.text(text));
  }

  static Promise<Response> streamed(ReadStream<Bytes> body) {
    return Promise.resolve(Response.of(200).withBody(body));
  }

  static Promise<Response> echo(Request request) {
    return streamed(request.body());
  }

  final Promise<Response> collect(Request request) {
    Promise<Bytes> body = blocking ? Promise.resolve(request.bytesSync()) : request.bytes();
    return body.then(Response.of(200)::withBody);
  }

  /** A stream that tells how it has been used. */
  static final class Source implements ReadStream<Bytes> {
    final AtomicInteger reads = new AtomicInteger();
    volatile boolean destroyed;
    private final IntFunction<Promise<Bytes>> items;

    Source(IntFunction<Promise<Bytes>> items) {
      this.items = items;
    }

    static Source of(String... items) {
      return new Source(
          index -> Promise.resolve(index < items.length ? Bytes.of(items[index]) : null));
    }

    static Source endless() {
      Bytes block = Bytes.copyOf(new byte[64 * 1024]);
      return new Source(index -> Promise.resolve(block));
    }

    @Override
    public Promise<Bytes> read() {
      return items.apply(reads.getAndIncrement());
    }

    @Override
    public void destroy(Throwable reason) {
      destroyed = true;
    }
  }
}
