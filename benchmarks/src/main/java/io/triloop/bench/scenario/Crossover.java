package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Burn;
import io.triloop.reports.result.Scenario.Cell;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The crossover map: a variant for each pair of a wait and an amount of CPU work. It is judged on
 * CPU per request, which on a busy core decides capacity too, and is the steadier of the two.
 */
final class Crossover implements Scenario {
  private record Place(int waitMs, int cpuMicros) {
    String name() {
      return waitMs + "ms-" + cpuMicros + "us";
    }
  }

  private static final List<Place> PLACES =
      Stream.of(0, 50)
          .flatMap(wait -> Stream.of(10, 100, 1000).map(cpu -> new Place(wait, cpu)))
          .toList();

  /** A generous guess at what a request costs beyond its work. */
  private static final int OVERHEAD_MICROS = 20;

  private static final int BUSY_MICROS_A_SECOND = 600_000;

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
    int rate = BUSY_MICROS_A_SECOND / (place.cpuMicros() + OVERHEAD_MICROS) / 100 * 100;
    int connections = Math.max(128, 3 * rate * place.waitMs() / 1000);
    return Variant.named(place.name())
        .sending(Traffic.http(Work.request(place.waitMs(), 0)).withConnections(connections))
        .parameter("wait", place.waitMs() + "ms")
        .parameter("connections", connections)
        .at(rate)
        .reportedAs(row -> row.withCell(new Cell(place.waitMs(), place.cpuMicros())));
  }

  @Override
  public void prepare(Fixture fixture) {
    Place place = place(fixture.variant());
    Duration work = Duration.ofNanos(place.cpuMicros() * 1000L);
    long rounds = Long.parseLong(fixture.settle("rounds of xorshift", () -> Burn.roundsFor(work)));
    fixture.sending(
        Traffic.http(Work.request(place.waitMs(), rounds))
            .withConnections(fixture.traffic().connections()));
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
