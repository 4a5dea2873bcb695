package io.triloop.bench.scenario;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Measurement;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.database.DatabaseAddress;
import io.triloop.bench.database.DatabaseOptions;
import io.triloop.bench.database.Schema;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Trial.Capacity;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row by its primary key from a real PostgreSQL, over the same number of connections. */
final class Database implements Scenario {
  private static final int ID = 4242;
  private static final double SERVER_SATURATED = 0.85;

  private final DatabaseOptions options;
  private @Nullable Schema schema;

  Database(DatabaseOptions options) {
    this.options = options;
  }

  @Override
  public String name() {
    return "database";
  }

  @Override
  public String question() {
    return "With equal connections to PostgreSQL, how does R2DBC on Reactor compare with JDBC on virtual threads and on the loop's pool?";
  }

  @Override
  public String needs() {
    return "a Docker engine, or --db-url";
  }

  @Override
  public Optional<String> unavailable() {
    return options.unavailable();
  }

  @Override
  public List<Variant> variants() {
    return List.of(
        Variant.only()
            .sending(traffic(Schema.nameOf(ID)))
            .within(Duration.ofMillis(25))
            .parameter("database connections", Schema.CONNECTIONS)
            .note(
                "reactor uses the R2DBC PostgreSQL driver and r2dbc-pool; the others use pgJDBC and HikariCP. The verdict compares those drivers too.")
            .note(
                "The database's CPU is not counted. Where the server had CPU to spare at its peak, its capacity is flagged as backend-limited.")
            .alsoOn("reactor-vt")
            .at(3_000));
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    DatabaseAddress address = options.provide(fixture);
    Schema created = fixture.closeLater(new Schema(address));
    schema = created;
    created.create();
    fixture.variant().parameter("PostgreSQL", created.serverVersion());
    fixture.changeLaunch(
        (contender, launch) ->
            launch
                .plusEnvironment(DatabaseAddress.VARIABLE, address.url())
                .plusArguments(List.of("--schema", created.name()))
                .plusArguments(
                    switch (contender.id()) {
                      case "reactor" -> List.of("--r2dbc");
                      case "loop" -> List.of("--pool", Integer.toString(Schema.CONNECTIONS));
                      default -> List.of();
                    }));
  }

  @Override
  public void measure(TrialRun trial) throws IOException {
    Scenario.super.measure(trial);
    Capacity capacity = trial.result().build().capacity();
    Measurement flatOut = trial.run(Schedule.closed(Duration.ofMillis(300)));
    if (capacity != null && flatOut.server().busyCpus() < SERVER_SATURATED) {
      trial.result().capacity(capacity.rate(), Flags.BACKEND_LIMITED);
    }
  }

  @Override
  public void check(TrialRun trial) throws IOException {
    Schema database = Objects.requireNonNull(schema);
    int open = database.serverConnections();
    trial
        .result()
        .check(
            "The server held its share of connections",
            open == Schema.CONNECTIONS,
            open + " of " + Schema.CONNECTIONS);
    database.rename(ID, "changed");
    try {
      LoadResult after =
          trial
              .connect(traffic("changed").withConnections(1))
              .run(Schedule.open(100, Duration.ofMillis(20)));
      trial
          .result()
          .check(
              "The database is asked for each request",
              after.failed() == 0,
              after.completed()
                  + " of "
                  + after.scheduled()
                  + " responses showed a change to the row");
    } finally {
      database.rename(ID, Schema.nameOf(ID));
    }
  }

  private static Traffic traffic(String expected) {
    return Traffic.http(Request.get("/database?id=" + ID).expecting(expected)).withConnections(256);
  }
}
