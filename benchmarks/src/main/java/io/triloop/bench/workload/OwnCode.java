package io.triloop.bench.workload;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Traffic;
import java.time.Duration;
import java.util.List;

/** A user's own application on each runtime. */
final class OwnCode implements Scenario {
  private static final int CONNECTIONS = 512;

  /** Lowered for all if one runtime cannot sustain it. */
  private static final int COMMON_RATE = 5000;

  private final OwnApplication application;
  private final Variant row;

  private OwnCode(OwnApplication application, Variant row, Plan plan) {
    this.application = application;
    this.row = row.parameter("application", application.className());
    if (!application.hasBlockingStyle()) {
      row.note(
          "The application has no handleBlocking, so virtual threads run its promise handler.");
      for (String id : List.of("vthread", "threads")) {
        plan.contender(id).ifPresent(contender -> plan.offer(inPromiseStyle(contender)));
      }
    }
  }

  /** Asks which runtimes meet a workload's requirement. */
  static OwnCode under(Workload workload, OwnApplication application, Plan plan) {
    List<String> notTested =
        List.of("Other inputs: each kind of request is the same every time, so caches always hit.");
    Variant row =
        Rows.requiring(
            workload,
            plan,
            kind -> kind.request().method() + " " + kind.request().target(),
            notTested);
    return new OwnCode(application, row, plan);
  }

  /** Races the runtimes on an equal mix of paths. */
  static OwnCode getting(List<String> paths, Duration p99, OwnApplication application, Plan plan) {
    Traffic traffic =
        Traffic.http(paths.stream().distinct().map(OwnApplication::request).toList())
            .withConnections(CONNECTIONS);
    Variant row =
        Rows.onEveryRuntime(application.simpleName(), traffic, p99, plan)
            .parameter("paths", String.join(" ", paths))
            .at(COMMON_RATE);
    return new OwnCode(application, row, plan);
  }

  private static Contender inPromiseStyle(Contender blocking) {
    return Contender.of(
        blocking.id(),
        blocking.runtime(),
        blocking.role(),
        "promise",
        blocking.description(),
        (jdk, scratch) ->
            blocking.start().launch(jdk, scratch).plusArguments(List.of("--style", "promise")));
  }

  @Override
  public String name() {
    return "my-code";
  }

  @Override
  public String question() {
    return "How does this application fare on each runtime?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(row);
  }

  @Override
  public void prepare(Fixture fixture) {
    fixture.changeLaunch(
        (contender, launch) -> Rows.redirect(launch).plusClassPath(application.jars()));
    fixture.serverArguments("--class", application.className());
  }
}
