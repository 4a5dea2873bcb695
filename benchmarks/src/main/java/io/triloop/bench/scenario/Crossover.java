package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Burn;
import io.triloop.reports.result.Scenario.Cell;
import java.time.Duration;
import java.util.List;

/** The crossover map: a variant for each pair of a wait and an amount of CPU work. */
final class Crossover implements Scenario {
  private record Place(int waitMs, int cpuMicros) {
    String name() {
      return waitMs + "ms-" + cpuMicros + "us";
    }
  }

  private static final List<Place> PLACES =
      List.of(0, 5, 50).stream()
          .flatMap(wait -> List.of(10, 50, 500).stream().map(cpu -> new Place(wait, cpu)))
          .toList();

  /** A generous guess at what a request costs beyond its work, for choosing the common rate. */
  private static final int OVERHEAD_MICROS = 25;

  @Override
  public String name() {
    return "crossover";
  }

  @Override
  public String question() {
    return "Where does the leader change, as each request waits longer or works harder?";
  }

  @Override
  public List<Variant> variants() {
    return PLACES.stream().map(Crossover::variant).toList();
  }

  private static Variant variant(Place place) {
    int targetMs = place.waitMs() + 20;
    // As many as the work alone would let be in flight at the target's latency.
    int connections = Math.clamp(targetMs * 1000L / place.cpuMicros(), 128, 4096);
    return Variant.named(place.name())
        .sending(Traffic.http(Work.request(place.waitMs(), 0)).withConnections(connections))
        .within(Duration.ofMillis(targetMs))
        .at(Math.round(5_000.0 / (place.cpuMicros() + OVERHEAD_MICROS)) * 100)
        .reportedAs(row -> row.withCell(new Cell(place.waitMs(), place.cpuMicros())));
  }

  @Override
  public void prepare(Fixture fixture) {
    Variant variant = fixture.variant();
    Place place = place(variant);
    long rounds = Burn.roundsFor(Duration.ofNanos(place.cpuMicros() * 1000L));
    variant
        .parameter("wait", place.waitMs() + "ms")
        .parameter("work", rounds + " rounds of xorshift");
    Request request = Work.request(place.waitMs(), rounds);
    fixture.sending(Traffic.http(request).withConnections(variant.traffic().connections()));
  }

  @Override
  public void check(TrialRun trial) {
    Wait.checkWaited(trial, place(trial.variant()).waitMs());
  }

  private static Place place(Variant variant) {
    return PLACES.stream()
        .filter(place -> place.name().equals(variant.name()))
        .findFirst()
        .orElseThrow();
  }
}
