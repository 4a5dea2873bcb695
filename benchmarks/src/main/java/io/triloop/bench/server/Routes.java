package io.triloop.bench.server;

import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.http.Application;
import io.triloop.http.Headers;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.stream.ReadStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The scenarios' application. {@link PromiseRoutes} and {@link BlockingRoutes} each do the waiting
 * in their own style; here is what they do alike, and the answers that all contenders give.
 */
public final class Routes implements Application {
  public static final String HELLO = "Hello, World!";
  public static final String TEXT = "text/plain; charset=utf-8";

  /** The most connections that a server opens to its backend. */
  public static final int BACKEND_CONNECTIONS = 2048;

  // What /pbkdf2 derives its keys from, with HMAC-SHA256.
  public static final String PASSWORD = "password";
  public static final String SALT = "salt";
  public static final int KEY_BYTES = 32;

  private static final Headers TEXT_HEADERS = Headers.of("Content-Type", TEXT);
  private static final Headers BINARY_HEADERS =
      Headers.of("Content-Type", "application/octet-stream");
  private static final Bytes HELLO_BYTES = Bytes.of(HELLO);
  private static final int LONGEST_FILE_NAME = 255;

  final AsyncRuntime runtime;
  final ItemSource items;
  final BlockingLibrary library = new BlockingLibrary();
  private final @Nullable Backend backend;
  private final @Nullable Path files;
  private final AtomicBoolean swarming = new AtomicBoolean();
  private final PromiseRoutes promiseStyle;
  private final BlockingRoutes blockingStyle;

  Routes(AsyncRuntime runtime, ServerArguments arguments, @Nullable Path files, ItemSource items) {
    this.runtime = runtime;
    backend = arguments.backendPort == null ? null : new Backend(runtime, arguments.backendPort);
    this.files = files;
    this.items = items;
    promiseStyle = new PromiseRoutes(this);
    blockingStyle = new BlockingRoutes(this);
  }

  @Override
  public Promise<Response> handle(Request request) {
    try {
      return promiseStyle.route(request);
    } catch (RouteException e) {
      return Promise.resolve(e.response());
    }
  }

  @Override
  public Response handleBlocking(Request request) throws Exception {
    try {
      return blockingStyle.route(request);
    } catch (RouteException e) {
      return e.response();
    }
  }

  /** The answer to a fan-out whose calls did not all succeed. */
  public static RouteException backendFailure(boolean late) {
    return late
        ? new RouteException(504, "the deadline passed")
        : new RouteException(502, "the backend failed");
  }

  public static Response hello() {
    return text(HELLO_BYTES);
  }

  public static Response text(Bytes body) {
    return Response.of(200, TEXT_HEADERS, body);
  }

  static Response binary(Bytes body) {
    return Response.of(200, BINARY_HEADERS, body);
  }

  static Response stream(Request request) {
    return text(Bytes.EMPTY).withBody(new Filler(Parameter.BYTES.in(request)));
  }

  static Response piped(ReadStream<Bytes> file, OptionalLong length) {
    Response head = binary(Bytes.EMPTY);
    return length.isPresent() ? head.withBody(file, length.getAsLong()) : head.withBody(file);
  }

  static Response item(Optional<String> name) {
    return name.map(Response::text).orElseGet(() -> Response.text(404, "no such item\n"));
  }

  static Response unknown() {
    return Response.text(404, "no such route; see 'triloop serve --help'\n");
  }

  /** Answers for a file that is not there, and throws any other error. */
  static Response missingFile(Throwable error) throws Exception {
    if (AsyncException.hasCode(error, "ENOENT") || AsyncException.hasCode(error, "EISDIR")) {
      return Response.text(404, "no such file\n");
    }
    throw error instanceof Exception exception ? exception : new IllegalStateException(error);
  }

  /** Holds this thread, which on a loop stalls every connection. */
  Response block(Request request) {
    runtime.timers().sleepSync(Parameter.BLOCK.millisIn(request));
    return hello();
  }

  Backend backend() {
    if (backend == null) {
      throw RouteException.needs("--backend-port");
    }
    return backend;
  }

  /** The file that the request names, which cannot be outside the folder. */
  Path file(Request request) {
    if (files == null) {
      throw RouteException.needs("--files");
    }
    String name = request.query("name");
    if (name == null || !isPlainName(name)) {
      throw new RouteException(
          400,
          "'name' must be a file's name, of ASCII letters, digits, '.', '_' and '-', and not start with '.'");
    }
    return files.resolve(name);
  }

  private static boolean isPlainName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c >= 128
          || !(Character.isLetterOrDigit(c) || c == '_' || c == '-' || (c == '.' && i > 0))) {
        return false;
      }
    }
    return !name.isEmpty() && name.length() <= LONGEST_FILE_NAME;
  }

  /** Derives the keys all at once, where the runtime runs CPU work. */
  Promise<Response> pbkdf2(Request request) {
    int iterations = (int) Parameter.ITERATIONS.in(request);
    List<Promise<Bytes>> keys = new ArrayList<>();
    for (long left = Parameter.KEYS.in(request); left > 0; left--) {
      keys.add(runtime.crypto().pbkdf2(PASSWORD, Bytes.of(SALT), iterations, KEY_BYTES, "sha256"));
    }
    return Promise.all(keys).then(all -> Response.text(Bytes.concat(all).hex()));
  }

  /** Runs one swarm at a time, since each takes much memory. */
  Promise<Response> timers(Request request, Fn<TimerSwarm, Promise<String>> start) {
    var swarm =
        new TimerSwarm(runtime, (int) Parameter.TIMERS.in(request), Parameter.SHORTEST.in(request));
    if (!swarming.compareAndSet(false, true)) {
      throw new RouteException(429, "the timers of another request are still pending");
    }
    return Promise.attempt(() -> start.apply(swarm))
        .finallyDo(() -> swarming.set(false))
        .then(Response::text);
  }
}
