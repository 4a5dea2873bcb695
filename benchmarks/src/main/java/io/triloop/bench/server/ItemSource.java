package io.triloop.bench.server;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.bench.database.DatabaseAddress;
import io.triloop.bench.database.JdbcItems;
import io.triloop.bench.database.R2dbcItems;
import io.triloop.bench.database.Schema;
import io.triloop.bench.process.ServerControl;
import io.triloop.reactor.Bridges;
import io.triloop.reactor.ReactorRuntime;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Where {@code /database} gets its rows. Its options are for {@code compare}, which makes the
 * schema.
 */
final class ItemSource {
  @Option(names = "--schema", hidden = true)
  @Nullable String schema;

  @Option(names = "--r2dbc", hidden = true)
  boolean reactive;

  private @Nullable JdbcItems jdbc;
  private @Nullable R2dbcItems r2dbc;

  void open(AsyncRuntime runtime, ServerControl control) {
    if (schema == null) {
      return;
    }
    var address =
        DatabaseAddress.parse(
            Objects.requireNonNullElse(System.getenv(DatabaseAddress.VARIABLE), ""), "");
    control.equal("database pool", Schema.CONNECTIONS);
    if (reactive && runtime instanceof ReactorRuntime reactor) {
      r2dbc = new R2dbcItems(address, schema, reactor.loopResources());
      control.own("driver", "R2DBC PostgreSQL with r2dbc-pool");
    } else {
      jdbc = new JdbcItems(address, schema);
      control.own("driver", "pgJDBC with HikariCP");
    }
  }

  Promise<Optional<String>> name(AsyncRuntime runtime, int id) {
    if (schema == null) {
      throw noDatabase();
    }
    return r2dbc == null
        ? runtime.offload(() -> nameSync(id))
        : Bridges.toPromise(runtime, r2dbc.name(id)).then(Optional::ofNullable);
  }

  Optional<String> nameSync(int id) throws SQLException {
    if (jdbc == null) {
      throw noDatabase();
    }
    return jdbc.name(id);
  }

  private static RouteException noDatabase() {
    return RouteException.needs("a database, which 'compare --scenario database' sets up");
  }

  void close() {
    if (jdbc != null) {
      jdbc.close();
    }
    if (r2dbc != null) {
      r2dbc.close();
    }
  }
}
