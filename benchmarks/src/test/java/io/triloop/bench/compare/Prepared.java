package io.triloop.bench.compare;

import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.Cpus;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A variant that its scenario has prepared, for tests that start the servers themselves. */
public final class Prepared implements Closeable {
  private final Cleanup cleanup = new Cleanup();
  private final Fixture fixture;

  public Prepared(Scenario scenario, Variant variant) throws IOException {
    fixture =
        new Fixture(variant, new Cpus.Split(1, List.of(), List.of(), false), cleanup, Map.of());
    scenario.prepare(fixture);
  }

  public Traffic traffic() {
    return fixture.traffic();
  }

  public Launch launch(Contender contender) throws IOException {
    Launch launch = contender.start().launch(Jdk.current(), fixture.scratch());
    return fixture.adapt(contender, launch.plusArguments(fixture.variant().arguments()));
  }

  @Override
  public void close() throws IOException {
    cleanup.close();
  }
}
