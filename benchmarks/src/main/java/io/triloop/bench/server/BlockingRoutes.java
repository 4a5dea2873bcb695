package io.triloop.bench.server;

import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.stream.ReadStream;
import java.time.Duration;

/** The application in blocking style: each handler has a thread, and waits on it. */
final class BlockingRoutes {
  private final Routes routes;
  private final AsyncRuntime runtime;

  BlockingRoutes(Routes routes) {
    this.routes = routes;
    runtime = routes.runtime;
  }

  Response route(Request request) throws Exception {
    return switch (request.path()) {
      case "/plaintext" -> Routes.hello();
      case "/", "/echo" -> Echo.response(request, request.body().readSync());
      case "/delay" -> delay(request);
      case "/block" -> routes.block(request);
      case "/stream" -> Routes.stream(request);
      case "/work" -> work(request);
      case "/cpu" -> cpu(request);
      case "/file" -> file(request);
      case "/pipe" -> pipe(request);
      case "/pbkdf2" -> routes.pbkdf2(request).await();
      case "/fan-out" -> routes.backend().withThreads(request);
      case "/library" -> routes.library.call(Parameter.BLOCK.in(request), false);
      case "/library/synchronized" -> routes.library.call(Parameter.BLOCK.in(request), true);
      case "/database" -> Routes.item(routes.items.nameSync((int) Parameter.ID.in(request)));
      case "/timers" -> routes.timers(request, TimerSwarm::withThreads).await();
      default -> Routes.unknown();
    };
  }

  private Response delay(Request request) {
    sleep(request);
    return Routes.hello();
  }

  private void sleep(Request request) {
    Duration wait = Parameter.WAIT.millisIn(request);
    if (!wait.isZero()) {
      runtime.timers().sleepSync(wait);
    }
  }

  private Response work(Request request) {
    CpuWork work = new CpuWork(request);
    sleep(request);
    return work.finish();
  }

  private Response cpu(Request request) {
    CpuWork work = new CpuWork(request);
    return switch (CpuWork.Mode.of(request)) {
      case INLINE -> work.finish();
      case SLICED -> work.inSlices(runtime).await();
      case OFFLOADED -> runtime.compute(work::finish).await();
    };
  }

  private Response pipe(Request request) throws Exception {
    ReadStream<Bytes> file = runtime.fs().createReadStream(routes.file(request));
    try {
      return Routes.piped(file, file.length().await());
    } catch (AsyncException e) {
      return Routes.missingFile(e);
    }
  }

  private Response file(Request request) throws Exception {
    try {
      return Routes.binary(runtime.fs().readFileSync(routes.file(request)));
    } catch (AsyncException e) {
      return Routes.missingFile(e);
    }
  }
}
