package io.triloop.bench.soak;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Application;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.HttpClient;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * The application under a soak. {@code /relay} calls {@code /sleep} through the runtime's own
 * client and gives up after a time, so aborts reach that side too.
 */
final class SoakRoutes implements Application {
  static final String FILE = "payload";
  static final int FILE_BYTES = 700_000;
  static final String SLEPT = "slept";
  static final String GAVE_UP = "gave up";

  private final AsyncRuntime runtime;
  private final Path file;
  private final HttpClient client;

  SoakRoutes(AsyncRuntime runtime, Path folder) {
    this.runtime = runtime;
    file = folder.resolve(FILE);
    client = runtime.http().client(ClientOptions.DEFAULTS.withIdleTimeout(Duration.ofMillis(200)));
  }

  @Override
  public Promise<Response> handle(Request request) {
    return switch (request.path()) {
      case "/collect" -> request.bytes().then(SoakRoutes::whole);
      case "/sleep" ->
          runtime
              .timers()
              .sleep(millis(request, "ms"), request.signal())
              .then(slept -> Response.text(SLEPT));
      case "/relay" ->
          client
              .fetch(inner(request), limit(request))
              .then(answer -> whole(answer.body()))
              .catchError(SoakRoutes::gaveUp);
      default -> Promise.resolve(streamed(request));
    };
  }

  @Override
  public Response handleBlocking(Request request) {
    return switch (request.path()) {
      case "/collect" -> whole(request.bytesSync());
      case "/sleep" -> {
        runtime.timers().sleepSync(millis(request, "ms"), request.signal());
        yield Response.text(SLEPT);
      }
      case "/relay" -> {
        try {
          yield whole(client.fetchSync(inner(request), limit(request)).body());
        } catch (AsyncException e) {
          yield gaveUp(e);
        }
      }
      default -> streamed(request);
    };
  }

  private Response streamed(Request request) {
    return switch (request.path()) {
      case "/echo" -> Response.of(200).withBody(request.body());
      case "/file" -> Response.of(200).withBody(runtime.fs().createReadStream(file));
      default -> Response.of(404);
    };
  }

  private static Response whole(Bytes body) {
    return Response.of(200).withBody(body);
  }

  private static ClientRequest inner(Request request) {
    return ClientRequest.get(
        "http://127.0.0.1:" + number(request, "port") + "/sleep?ms=" + number(request, "ms"));
  }

  private AbortSignal limit(Request request) {
    return runtime.timers().abortAfter(millis(request, "limit"));
  }

  private static Response gaveUp(Throwable error) {
    return Response.text(AsyncException.hasCode(error, "ETIMEDOUT") ? GAVE_UP : error.toString());
  }

  private static Duration millis(Request request, String name) {
    return Duration.ofMillis(number(request, name));
  }

  private static int number(Request request, String name) {
    return Integer.parseInt(Objects.requireNonNull(request.query(name)));
  }
}
