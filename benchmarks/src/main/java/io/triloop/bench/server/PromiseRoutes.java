package io.triloop.bench.server;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.stream.ReadStream;
import java.time.Duration;

/** The application in promise style: no handler blocks, except where that is the point. */
final class PromiseRoutes {
  private final Routes routes;
  private final AsyncRuntime runtime;

  PromiseRoutes(Routes routes) {
    this.routes = routes;
    runtime = routes.runtime;
  }

  Promise<Response> route(Request request) {
    return switch (request.path()) {
      case "/plaintext" -> Promise.resolve(Routes.hello());
      case "/", "/echo" -> request.body().read().then(first -> Echo.response(request, first));
      case "/delay" -> sleep(request).then(slept -> Routes.hello());
      case "/block" -> Promise.resolve(routes.block(request));
      case "/stream" -> Promise.resolve(Routes.stream(request));
      case "/work" -> work(request);
      case "/cpu" -> cpu(request);
      case "/file" ->
          runtime
              .fs()
              .readFile(routes.file(request))
              .then(Routes::binary)
              .catchError(Routes::missingFile);
      case "/pipe" -> pipe(request);
      case "/pbkdf2" -> routes.pbkdf2(request);
      case "/fan-out" -> routes.backend().withPromises(request);
      case "/library" -> library(request, false);
      case "/library/synchronized" -> library(request, true);
      case "/database" ->
          routes.items.name(runtime, (int) Parameter.ID.in(request)).then(Routes::item);
      case "/timers" -> routes.timers(request, TimerSwarm::withCallbacks);
      default -> Promise.resolve(Routes.unknown());
    };
  }

  private Promise<?> sleep(Request request) {
    Duration wait = Parameter.WAIT.millisIn(request);
    return wait.isZero() ? Promise.done() : runtime.timers().sleep(wait);
  }

  private Promise<Response> work(Request request) {
    CpuWork work = new CpuWork(request);
    return sleep(request).then(slept -> work.finish());
  }

  private Promise<Response> cpu(Request request) {
    CpuWork work = new CpuWork(request);
    return switch (CpuWork.Mode.of(request)) {
      case INLINE -> Promise.resolve(work.finish());
      case SLICED -> work.inSlices(runtime);
      case OFFLOADED -> runtime.compute(work::finish);
    };
  }

  private Promise<Response> pipe(Request request) {
    ReadStream<Bytes> file = runtime.fs().createReadStream(routes.file(request));
    return file.length().then(length -> Routes.piped(file, length)).catchError(Routes::missingFile);
  }

  private Promise<Response> library(Request request, boolean inMonitor) {
    long millis = Parameter.BLOCK.in(request);
    return runtime.offload(() -> routes.library.call(millis, inMonitor));
  }
}
