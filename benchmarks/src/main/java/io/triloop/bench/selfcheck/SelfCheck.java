package io.triloop.bench.selfcheck;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import io.triloop.bench.compare.Comparison;
import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.compare.Profile;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.Launch;
import io.triloop.bench.server.Burn;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Step;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Puts {@link KnownServer} through the same procedure and statistics as any contender. */
public final class SelfCheck implements Scenario {
  static final String BASE = "known";
  static final String COSTLIER = "known+20%";
  static final int EXTRA_PERCENT = 20;
  static final int DELAY_MS = 20;

  private static final Duration WORK = ofMillis(1);
  private static final int STALL_RATE = 1000;
  private static final Duration STALL_RUN = ofSeconds(10);

  /** A server this simple is warm within a second. */
  private static final Profile RACE =
      new Profile(
          "self-check", true, true, 3, ofSeconds(1), ofSeconds(3), ofSeconds(2), ofMillis(400), 6);

  /** For figures that need no interval. */
  private static final Profile ONCE =
      new Profile(
          "self-check", false, true, 1, ofSeconds(2), ofSeconds(2), ofSeconds(2), ofMillis(400), 6);

  private final List<Variant> variants;

  private SelfCheck(Variant... variants) {
    this.variants = List.of(variants);
  }

  /** Measures, saves the results under the folder, and holds them against the truth. */
  public static List<Finding> run(Path folder, PrintWriter progress, boolean terminal)
      throws IOException {
    Variant cpu =
        http("cpu", "/burn/" + Burn.roundsFor(WORK))
            .alsoOn(COSTLIER)
            .within(ofMillis(40))
            .atExactly(400);
    Variant delay = http("delay", "/delay/" + DELAY_MS).atExactly(500);
    Variant stall = http("stall", "/stall/" + STALL_RATE * STALL_RUN.toSeconds() / 2);
    // The server copies a burst in one call, while the generator accounts for each message.
    Variant saturated =
        Variant.named("saturated")
            .onlyOn(BASE)
            .serverArguments("echo")
            .sending(Traffic.echo(1).withPipeline(1024).withConnections(8))
            .within(ofMillis(40))
            .atExactly(100_000);

    Comparison once =
        new Comparison(new SelfCheck(delay, stall, saturated).plan(ONCE), progress, terminal);
    Result figures = once.run(folder.resolve("figures"), null);
    Comparison race = new Comparison(new SelfCheck(cpu).plan(RACE), progress, terminal);
    return Truths.check(figures, race.run(folder.resolve("race"), null));
  }

  private Plan plan(Profile profile) {
    return new Plan(List.of(this), List.of(known(BASE, 0), known(COSTLIER, EXTRA_PERCENT)))
        .profile(profile);
  }

  private static Contender known(String id, int extraPercent) {
    return Contender.of(
        id,
        id,
        Role.RUNTIME,
        "blocking",
        "A thread per connection, doing " + extraPercent + "% more work than asked",
        (jdk, scratch) ->
            Launch.java(jdk.java(), KnownServer.class.getName(), scratch)
                .plusArguments(List.of(Integer.toString(extraPercent))));
  }

  @Override
  public String name() {
    return "self-check";
  }

  @Override
  public String question() {
    return "Is a server of known behaviour measured as such?";
  }

  @Override
  public List<Variant> variants() {
    return variants;
  }

  private static Variant http(String name, String path) {
    return Variant.named(name)
        .onlyOn(BASE)
        .sending(Traffic.http(Request.get(path).expecting("ok")).withConnections(32));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    if (trial.variant().name().equals("stall")) {
      trial.result().step(trial.run(Schedule.open(STALL_RATE, STALL_RUN)).toStep(Step.Kind.COMMON));
    } else {
      Scenario.super.measure(trial);
    }
  }

  @Override
  public Duration estimate(Variant variant, Profile profile) {
    return variant.name().equals("stall") ? STALL_RUN : Scenario.super.estimate(variant, profile);
  }
}
