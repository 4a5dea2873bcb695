package io.triloop.bench.database;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** A schema with a random name and one table. Nothing outside it is changed; closing drops it. */
public final class Schema implements Closeable {
  /** The size of every server's connection pool. */
  public static final int CONNECTIONS = 16;

  private static final int ROWS = 10_000;

  private final DatabaseAddress address;
  private final String name =
      "triloop_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  private volatile boolean created;

  public Schema(DatabaseAddress address) {
    this.address = address;
  }

  /** What a row holds until it is renamed. */
  public static String nameOf(int id) {
    return "item " + id;
  }

  /** The query that servers run, with their driver's way to mark the id. */
  static String select(String schema, String placeholder) {
    if (!schema.matches("\\w+")) {
      throw new IllegalArgumentException("'" + schema + "' is not a plain name of a schema");
    }
    return "select name from " + schema + ".items where id = " + placeholder;
  }

  public String name() {
    return name;
  }

  public void create() throws IOException {
    run("create schema " + name);
    created = true;
    run("create table " + name + ".items (id integer primary key, name text not null)");
    run("insert into " + name + ".items select n, 'item ' || n from generate_series(1, ?) n", ROWS);
    run("analyze " + name + ".items");
  }

  public void rename(int id, String text) throws IOException {
    run("update " + name + ".items set name = ? where id = ?", text, id);
  }

  public String serverVersion() throws IOException {
    return run("show server_version");
  }

  /** How many connections servers hold for this schema, whose name they go by. */
  public int serverConnections() throws IOException {
    return Integer.parseInt(
        run("select count(*) from pg_stat_activity where application_name = ?", name));
  }

  @Override
  public void close() throws IOException {
    if (created) {
      run("drop schema if exists " + name + " cascade");
    }
  }

  /** Returns the first value of the result, if there is one. */
  private String run(String sql, Object... values) throws IOException {
    try (Connection connection = address.jdbc("triloop").getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      if (!statement.execute()) {
        return "";
      }
      try (ResultSet rows = statement.getResultSet()) {
        return rows.next() ? rows.getString(1) : "";
      }
    } catch (SQLException e) {
      // Results get published, and so name no host or user.
      String why =
          String.valueOf(e.getMessage())
              .replace(address.host(), "HOST")
              .replace('"' + address.user() + '"', "USER");
      throw new IOException("PostgreSQL: " + why + " (in '" + sql + "')", e);
    }
  }
}
