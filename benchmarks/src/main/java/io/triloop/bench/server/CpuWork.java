package io.triloop.bench.server;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.http.Request;
import io.triloop.http.Response;
import java.time.Duration;

/** The rounds of {@link Burn} that one request asks for, to be done at once or step by step. */
final class CpuWork {
  /** How {@code /cpu} runs its work. */
  enum Mode {
    INLINE,
    SLICED,
    OFFLOADED;

    static Mode of(Request request) {
      return switch (request.query("mode")) {
        case null -> INLINE;
        case "inline" -> INLINE;
        case "sliced" -> SLICED;
        case "offloaded" -> OFFLOADED;
        default -> throw new RouteException(400, "'mode' must be inline, sliced or offloaded");
      };
    }
  }

  /** About half a millisecond. */
  private static final long ROUNDS_PER_SLICE = 250_000;

  private long left;
  private int state = Burn.SEED;

  CpuWork(Request request) {
    left = Parameter.ROUNDS.in(request);
  }

  /** Lets others have a turn after each slice. */
  Promise<Response> inSlices(AsyncRuntime runtime) {
    return runtime.timers().inSlices(Duration.ZERO, this::slice).then(done -> finish());
  }

  private boolean slice() {
    long rounds = Math.min(left, ROUNDS_PER_SLICE);
    state = Burn.run(state, rounds);
    left -= rounds;
    return left > 0;
  }

  /** Does what is left, and answers with the checksum. */
  Response finish() {
    return Response.text(Integer.toString(Burn.run(state, left)));
  }
}
