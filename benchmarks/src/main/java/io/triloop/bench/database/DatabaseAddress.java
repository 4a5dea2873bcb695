package io.triloop.bench.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.input.UsageException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Where PostgreSQL is, and who logs in. The URL is taken apart here and not by a driver, since
 * their errors quote it, password and all.
 */
public record DatabaseAddress(
    String host, int port, String database, String user, String password, String sslMode) {
  /** The environment variable in which a server gets {@link #url}. */
  public static final String VARIABLE = "TRILOOP_DB_URL";

  private static final int DEFAULT_PORT = 5432;
  private static final List<String> PARAMETERS = List.of("user", "password", "sslmode");
  private static final List<String> SSL_MODES =
      List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
  private static final Pattern URL =
      Pattern.compile(
          "(?i:(?:jdbc:|r2dbc:)?postgres(?:ql)?)://"
              + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?"
              + "(?:/(?<database>[^/?@]*))?(?:\\?(?<query>.*))?");

  /**
   * Reads a URL as {@code psql} or JDBC takes it.
   *
   * @param defaultPassword for a URL that has none
   * @throws UsageException which never quotes the URL
   */
  public static DatabaseAddress parse(String url, String defaultPassword) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw bad(
          "must be like postgresql://USER:PASSWORD@HOST:5432/DATABASE, with any / or ? in the password percent-encoded");
    }
    Map<String, String> given = parameters(parts.group("query"));
    String user =
        Objects.requireNonNullElse(decode(parts.group("user")), given.getOrDefault("user", ""));
    if (user.isEmpty()) {
      throw bad("names no user; write it like postgresql://USER@HOST/DATABASE");
    }
    int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
    if (port < 1 || port > 65_535) {
      throw bad("needs a port from 1 to 65535");
    }
    String sslMode = given.getOrDefault("sslmode", "prefer");
    if (!SSL_MODES.contains(sslMode)) {
      throw bad("has an unknown sslmode; choose from: " + String.join(", ", SSL_MODES));
    }
    String database = decode(parts.group("database"));
    return new DatabaseAddress(
        parts.group("host"),
        port,
        database == null || database.isEmpty() ? user : database,
        user,
        Objects.requireNonNullElse(
            decode(parts.group("password")), given.getOrDefault("password", defaultPassword)),
        sslMode);
  }

  /** A URL that {@link #parse} reads back. It holds the password. */
  public String url() {
    return "postgresql://%s:%s@%s:%s/%s?sslmode=%s"
        .formatted(encode(user), encode(password), host, port, encode(database), sslMode);
  }

  /** Opens connections that go by the given name in {@code pg_stat_activity}. */
  PGSimpleDataSource jdbc(String applicationName) {
    var source = new PGSimpleDataSource();
    source.setServerNames(new String[] {host});
    source.setPortNumbers(new int[] {port});
    source.setDatabaseName(database);
    source.setUser(user);
    source.setPassword(password);
    source.setSslMode(sslMode);
    source.setApplicationName(applicationName);
    return source;
  }

  @Override
  public String toString() {
    return "PostgreSQL at " + host + ":" + port;
  }

  private static Map<String, String> parameters(@Nullable String query) {
    Map<String, String> given = new HashMap<>();
    if (query != null && !query.isEmpty()) {
      for (String parameter : query.split("&", -1)) {
        String[] pair = parameter.split("=", 2);
        if (pair.length != 2 || !PARAMETERS.contains(pair[0])) {
          throw bad(
              "may have only these parameters, which both drivers know: "
                  + String.join(", ", PARAMETERS));
        }
        given.put(pair[0], Objects.requireNonNull(decode(pair[1])));
      }
    }
    return given;
  }

  private static @Nullable String decode(@Nullable String text) {
    try {
      return text == null ? null : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw bad("has a % that starts no escape; write it as %25");
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static UsageException bad(String problem) {
    return new UsageException("--db-url " + problem);
  }
}
