package io.triloop.bench.scenario;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Scenario;
import io.triloop.reports.result.Contender.Role;
import java.util.List;

/** Every scenario and contender, in the order of the report's rows and columns. */
public final class Catalog {
  private Catalog() {}

  public static List<Scenario> scenarios() {
    return List.of(new Plaintext(), new TcpEcho(), new Wait(), new FileServing(), new CpuMix());
  }

  public static List<Contender> contenders() {
    return List.of(
        runtime("loop", "promise", "One event-loop thread and a worker pool of 4, as in Node"),
        runtime("reactor", "promise", "Reactor Netty with a loop per core, and Reactor's schedulers"),
        runtime("vthread", "blocking", "A virtual thread per connection, with blocking I/O"));
  }

  private static Contender runtime(String name, String style, String description) {
    return Contender.serving(name, name, Role.RUNTIME, style, description, "--runtime", name);
  }
}
