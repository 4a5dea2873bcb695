package io.triloop.bench.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** Reads the table of {@link Schema} with pgJDBC and HikariCP, on the caller's thread. */
public final class JdbcItems implements AutoCloseable {
  private final HikariDataSource pool;
  private final String select;

  public JdbcItems(DatabaseAddress address, String schema) {
    select = Schema.select(schema, "?");
    var config = new HikariConfig();
    config.setDataSource(address.jdbc(schema));
    config.setMaximumPoolSize(Schema.CONNECTIONS);
    pool = new HikariDataSource(config);
  }

  public Optional<String> name(int id) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(select)) {
      statement.setInt(1, id);
      try (ResultSet rows = statement.executeQuery()) {
        return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
      }
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
