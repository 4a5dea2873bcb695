package io.triloop.bench.database;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.Containers;
import io.triloop.bench.process.Cpus;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;
import picocli.CommandLine.Option;

/** The options that say where the {@code database} scenario gets its PostgreSQL. */
public final class DatabaseOptions {
  @Option(
      names = "--db-url",
      paramLabel = "URL",
      description =
          "A PostgreSQL for the database scenario, instead of a container: postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
              + " The password may be in PGPASSWORD. Only a new schema is touched, and then dropped.")
  @Nullable String url;

  @Option(
      names = "--db-image",
      paramLabel = "IMAGE",
      description =
          "The image that Testcontainers starts without --db-url (default: ${DEFAULT-VALUE}).")
  String image = "postgres:18";

  /** Checks the URL, and keeps it and its password out of the result. */
  public void applyTo(Plan plan) {
    if (url != null) {
      plan.secret(url).secret(given(url).password());
    }
  }

  /** What is missing, if there is no way to a database. */
  public Optional<String> unavailable() {
    return url != null
        ? Optional.empty()
        : Containers.unavailable().map(need -> need + ", or a PostgreSQL named by --db-url");
  }

  /** Returns the user's database, or starts a container that lasts as long as the fixture. */
  public DatabaseAddress provide(Fixture fixture) throws IOException {
    if (url != null) {
      fixture
          .variant()
          .note(
              "PostgreSQL was given by URL. If it ran on this machine, it was not kept off the server's CPUs.");
      return given(url);
    }
    PostgreSQLContainer container =
        fixture.closeLater(
            new PostgreSQLContainer(
                DockerImageName.parse(image).asCompatibleSubstituteFor("postgres")));
    container.withPassword(UUID.randomUUID().toString());
    if (fixture.cpus().disjoint()) {
      String cpus = Cpus.text(fixture.cpus().generator());
      container.withCreateContainerCmdModifier(
          command -> Objects.requireNonNull(command.getHostConfig()).withCpusetCpus(cpus));
    }
    try {
      container.start();
    } catch (RuntimeException e) {
      throw new IOException(
          "cannot start PostgreSQL from the image "
              + image
              + " (see --db-image and --db-url): "
              + e.getMessage(),
          e);
    }
    fixture.variant().parameter("image", image);
    return new DatabaseAddress(
        container.getHost(),
        container.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT),
        container.getDatabaseName(),
        container.getUsername(),
        container.getPassword(),
        "disable");
  }

  private static DatabaseAddress given(String url) {
    if (url.equals("***")) {
      throw new UsageException("the result does not keep --db-url: give it again");
    }
    return DatabaseAddress.parse(url, Objects.requireNonNullElse(System.getenv("PGPASSWORD"), ""));
  }
}
