package io.triloop.bench.workload;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Task;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Burn;
import io.triloop.bench.server.Routes;
import io.triloop.bench.server.ServerArguments;
import io.triloop.http.Application;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.Headers;
import io.triloop.http.HttpClient;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Carries out a workload's steps, each written once with promises and once in blocking style. */
final class StepRunner implements Application {
  private static final Headers BINARY = Headers.of("Content-Type", "application/octet-stream");
  private static final Response UNKNOWN = Response.text(404, "no such request\n");

  private record Action(Callable<Promise<?>> promised, Task blocking) {}

  private record Route(Action action, Response response) {}

  private final AsyncRuntime runtime;
  private final Path workloadFile;
  private final long roundsPerMilli;
  private final ServerArguments arguments;
  private final HttpClient client;
  private final Map<String, Route> routes = new HashMap<>();

  /** The files that the steps read lie beside the workload's own. */
  StepRunner(
      AsyncRuntime runtime, Path workloadFile, long roundsPerMilli, ServerArguments arguments)
      throws IOException {
    this.runtime = runtime;
    this.workloadFile = workloadFile;
    this.roundsPerMilli = roundsPerMilli;
    this.arguments = arguments;
    // Under overload calls must wait, and so count as slow, instead of failing.
    client =
        runtime
            .http()
            .client(
                ClientOptions.DEFAULTS
                    .withMaxConnections(Routes.BACKEND_CONNECTIONS)
                    .withMaxWaiting(Integer.MAX_VALUE));
    for (Workload.Kind kind : WorkloadFile.read(workloadFile, false).mix()) {
      Bytes body = Bytes.copyOf(Traffic.filler(kind.request().length()));
      routes.put(
          kind.request().target(), new Route(action(kind.steps()), Response.of(200, BINARY, body)));
    }
  }

  static Path file(Path workloadFile, long bytes) {
    return workloadFile.resolveSibling("file-" + bytes);
  }

  @Override
  public Promise<Response> handle(Request request) throws Exception {
    Route route = routes.get(request.target());
    return route == null
        ? Promise.resolve(UNKNOWN)
        : route.action.promised.call().then(done -> route.response);
  }

  @Override
  public Response handleBlocking(Request request) throws Exception {
    Route route = routes.get(request.target());
    if (route == null) {
      return UNKNOWN;
    }
    route.action.blocking.run();
    return route.response;
  }

  private Action action(Step step) {
    return switch (step) {
      case Step.Timed timed -> timed(timed.activity(), timed.time());
      case Step.FileRead read -> {
        Path path = file(workloadFile, read.bytes());
        yield new Action(() -> runtime.fs().readFile(path), () -> runtime.fs().readFileSync(path));
      }
      case Step.Group group -> {
        List<Action> parts = group.steps().stream().map(this::action).toList();
        yield group.parallel() ? parallel(parts) : sequence(parts);
      }
    };
  }

  private Action timed(Step.Activity activity, Duration time) {
    Task burn = () -> burn(time.toNanos() * roundsPerMilli / 1_000_000);
    Task block = () -> Thread.sleep(time);
    return switch (activity) {
      case WAIT ->
          new Action(() -> runtime.timers().sleep(time), () -> runtime.timers().sleepSync(time));
      case CPU ->
          new Action(
              () -> {
                burn.run();
                return Promise.done();
              },
              burn);
      case COMPUTE ->
          new Action(
              () -> runtime.compute(callable(burn)), () -> runtime.compute(callable(burn)).await());
      case BLOCKING -> new Action(() -> runtime.offload(callable(block)), block);
      case BACKEND -> {
        ClientRequest call =
            ClientRequest.get(
                "http://127.0.0.1:"
                    + arguments.backend().getPort()
                    + "/delay?ms="
                    + time.toMillis());
        yield new Action(
            () -> client.fetch(call).thenAccept(StepRunner::check),
            () -> check(client.fetchSync(call)));
      }
    };
  }

  private static Action sequence(List<Action> parts) {
    return new Action(
        () -> {
          Promise<?> chain = null;
          for (Action part : parts) {
            chain =
                chain == null
                    ? part.promised.call()
                    : chain.thenCompose(done -> part.promised.call());
          }
          return chain == null ? Promise.done() : chain;
        },
        () -> {
          for (Action part : parts) {
            part.blocking.run();
          }
        });
  }

  private Action parallel(List<Action> parts) {
    return new Action(
        () -> {
          List<Promise<?>> branches = new ArrayList<>(parts.size());
          for (Action part : parts) {
            branches.add(part.promised.call());
          }
          return Promise.all(branches);
        },
        () -> {
          // A thread for each branch, with this one taking the last.
          List<Promise<?>> branches = new ArrayList<>(parts.size());
          for (Action part : parts.subList(0, parts.size() - 1)) {
            branches.add(runtime.spawn(callable(part.blocking)));
          }
          Promise<?> others = Promise.all(branches);
          parts.getLast().blocking.run();
          others.await();
        });
  }

  /** Xorshift never reaches 0; testing for it keeps the compiler from dropping the work. */
  private static void burn(long rounds) {
    if (Burn.run(Burn.SEED, rounds) == 0) {
      throw new AssertionError("xorshift reached 0");
    }
  }

  private static void check(ClientResponse<Bytes> answer) throws IOException {
    if (!answer.ok()) {
      throw new IOException("the backend answered " + answer.status());
    }
  }

  private static Callable<@Nullable Void> callable(Task task) {
    return () -> {
      task.run();
      return null;
    };
  }
}
