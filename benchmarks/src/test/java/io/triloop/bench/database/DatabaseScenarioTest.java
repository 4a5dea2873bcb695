package io.triloop.bench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.bench.cli.Cli;
import io.triloop.bench.compare.Comparison;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(240)
class DatabaseScenarioTest {
  private static final String PASSWORD = "correct/horse battery";

  @TempDir Path out;

  @Test
  void usesAGivenDatabaseAndLeavesNoTraceOfItself(@TempDir Path data) throws Exception {
    try (var postgres = new LocalPostgres(data, PASSWORD)) {
      Cli cli = compare(out, "--db-url", postgres.address.url());

      assertThat(cli.exit()).as(cli.err()).isZero();
      assertThat(Comparison.saved(out).trials())
          .allMatch(Trial::counts)
          .extracting(trial -> trial.contender() + ": " + trial.ownSettings().get("driver"))
          .containsExactlyInAnyOrder(
              "loop: pgJDBC with HikariCP",
              "reactor: R2DBC PostgreSQL with r2dbc-pool",
              "vthread: pgJDBC with HikariCP");
      assertThat(cli.out() + cli.err()).doesNotContain("horse");
      try (Stream<Path> files = Files.list(out)) {
        assertThat(files)
            .isNotEmpty()
            .allSatisfy(
                file ->
                    assertThat(Files.readString(file).contains("battery"))
                        .as("%s", file)
                        .isFalse());
      }
      try (Connection connection = postgres.address.jdbc("test").getConnection();
          Statement statement = connection.createStatement();
          ResultSet left =
              statement.executeQuery(
                  "select nspname from pg_namespace where nspname like 'triloop%'")) {
        assertThat(left.next()).isFalse();
      }

      Path refused = out.resolve("refused");
      Cli wrong = compare(refused, "--db-url", postgres.address.url().replace("correct", "wrong"));
      assertThat(wrong.exit()).isEqualTo(1);
      assertThat(Comparison.saved(refused).notRun().toString())
          .contains("password authentication failed")
          .doesNotContain("battery", "tester");
    }
  }

  @Test
  void startsAContainer() throws IOException {
    String image = System.getenv("TRILOOP_TEST_POSTGRES_IMAGE");
    assumeTrue(image != null, "needs a Docker engine, and an image in TRILOOP_TEST_POSTGRES_IMAGE");

    Cli cli = compare(out, "--db-image", image, "--runtime", "vthread");

    assertThat(cli.exit()).as(cli.err()).isZero();
    Result result = Comparison.saved(out);
    assertThat(result.trials()).singleElement().matches(Trial::counts);
    assertThat(result.scenarios().getFirst().parameters())
        .containsEntry("image", image)
        .containsKey("PostgreSQL");
  }

  private static Cli compare(Path folder, String... options) {
    List<String> common =
        List.of(
            "compare", "--profile", "smoke", "--scenario", "database", "--out", folder.toString());
    return Cli.run(Stream.concat(common.stream(), Stream.of(options)).toArray(String[]::new));
  }
}
