package io.triloop.bench.server;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Timeout;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.HttpClient;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/** {@code /fan-out}: three calls at once, all of which a deadline or a failure cancels. */
final class Backend {
  private final AsyncRuntime runtime;
  private final HttpClient client;
  private final String delayUrl;

  Backend(AsyncRuntime runtime, int port) {
    this.runtime = runtime;
    delayUrl = "http://127.0.0.1:" + port + "/delay?ms=";
    // The route's one deadline stands in for the time-out of each call.
    client =
        runtime
            .http()
            .client(
                ClientOptions.DEFAULTS
                    .withMaxConnections(Routes.BACKEND_CONNECTIONS)
                    .withTimeout(Duration.ZERO));
  }

  Promise<Response> withPromises(Request request) {
    return fanOut(request, client::fetch);
  }

  /** Forks a thread for each call, and joins them. */
  Response withThreads(Request request) {
    return fanOut(request, (call, signal) -> runtime.spawn(() -> client.fetchSync(call, signal)))
        .await();
  }

  private Promise<Response> fanOut(
      Request request,
      BiFunction<ClientRequest, AbortSignal, Promise<ClientResponse<Bytes>>> start) {
    ClientRequest prompt = ClientRequest.get(delayUrl + Parameter.WAIT.in(request));
    ClientRequest slowest = ClientRequest.get(delayUrl + Parameter.SLOWEST.in(request));
    AbortController calls = new AbortController();
    Timeout deadline =
        runtime
            .timers()
            .setTimeout(
                () -> calls.abort(Routes.backendFailure(true)),
                Parameter.DEADLINE.millisIn(request));
    AbortSignal signal = calls.signal();
    return Promise.all(
            List.of(
                start.apply(prompt, signal),
                start.apply(prompt, signal),
                start.apply(slowest, signal)))
        .then(
            parts -> {
              deadline.cancel();
              return Routes.text(
                  Bytes.concat(body(parts.get(0)), body(parts.get(1)), body(parts.get(2))));
            })
        .catchError(
            error -> {
              RouteException failure = Routes.backendFailure(signal.aborted());
              deadline.cancel();
              calls.abort(failure);
              return failure.response();
            });
  }

  private static Bytes body(ClientResponse<Bytes> response) {
    if (response.status() != 200) {
      throw Routes.backendFailure(false);
    }
    return response.body();
  }
}
