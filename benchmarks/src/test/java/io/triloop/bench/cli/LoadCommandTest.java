package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triloop.bench.load.ScriptedServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCommandTest {
  @Test
  void printsJsonAndExitsWithOneIfNoResponseIsRight() throws Exception {
    try (var server = ScriptedServer.http(line -> ScriptedServer.OK)) {
      String url = "http://127.0.0.1:" + server.address().getPort();
      Cli cli =
          Cli.run(
              "load", url, "--rate", "500", "--duration", "100 ms", "--connections", "2", "--json");
      JsonNode figures = new ObjectMapper().readTree(cli.out());
      assertThat(cli.exit()).isZero();
      assertThat(figures.get("scheduled").asInt()).isEqualTo(50);
      assertThat(figures.get("completed").asInt()).isEqualTo(50);
      assertThat(figures.get("failed").asInt()).isZero();
      assertThat(figures.get("p99Ms").asDouble())
          .isBetween(figures.get("p50Ms").asDouble(), figures.get("maxMs").asDouble());

      Cli wrong =
          Cli.run(
              "load",
              url,
              "--rate",
              "500",
              "--duration",
              "10ms",
              "--connections",
              "2",
              "--expect-body",
              "no");
      assertThat(wrong.exit()).isEqualTo(1);
      assertThat(wrong.out()).contains("5 wrong", "other content");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--duration, 10, needs a unit",
    "--rate, 0, must be above 0",
    "--connections, 0, must be from 1",
    "--header, no colon, Name: value",
    "--speed, 1, choose from: --rate"
  })
  void refusesBadOptionsBeforeConnecting(String option, String value, String message)
      throws Exception {
    try (var server = ScriptedServer.http(line -> ScriptedServer.OK)) {
      Cli cli = Cli.run("load", "http://127.0.0.1:" + server.address().getPort(), option, value);
      assertThat(cli.exit()).isEqualTo(2);
      assertThat(cli.err()).hasLineCount(1).contains(message);
    }
  }
}
