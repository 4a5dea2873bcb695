package io.triloop.bench.database;

import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionFactory;
import io.r2dbc.postgresql.client.SSLMode;
import io.r2dbc.spi.Connection;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;

/** Reads the table of {@link Schema} with R2DBC and its pool, blocking no thread. */
public final class R2dbcItems implements AutoCloseable {
  private final ConnectionPool pool;
  private final String select;

  /** Takes the server's own loops, so that on one core a query never changes thread. */
  public R2dbcItems(DatabaseAddress address, String schema, LoopResources loops) {
    select = Schema.select(schema, "$1");
    var connections =
        PostgresqlConnectionConfiguration.builder()
            .host(address.host())
            .port(address.port())
            .database(address.database())
            .username(address.user())
            .password(address.password())
            .sslMode(SSLMode.fromValue(address.sslMode()))
            .applicationName(schema)
            .loopResources(loops)
            .build();
    pool =
        new ConnectionPool(
            ConnectionPoolConfiguration.builder(new PostgresqlConnectionFactory(connections))
                .initialSize(Schema.CONNECTIONS)
                .maxSize(Schema.CONNECTIONS)
                .build());
    pool.warmup().block();
  }

  public Mono<String> name(int id) {
    return Mono.usingWhen(pool.create(), connection -> query(connection, id), Connection::close);
  }

  private Mono<String> query(Connection connection, int id) {
    return Flux.from(connection.createStatement(select).bind(0, id).execute())
        .flatMap(result -> result.map(row -> String.valueOf(row.get(0, String.class))))
        .singleOrEmpty();
  }

  @Override
  public void close() {
    pool.dispose();
  }
}
