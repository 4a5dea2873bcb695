package io.triloop.bench.scenario;

import io.triloop.bench.load.Request;
import io.triloop.bench.server.Burn;

/** Requests that wait and then burn CPU, and must return the checksum of that work. */
final class Work {
  private Work() {}

  static Request request(int waitMs, long rounds) {
    return Request.get("/work?ms=" + waitMs + "&rounds=" + rounds)
        .expecting(Integer.toString(Burn.run(Burn.SEED, rounds)));
  }
}
