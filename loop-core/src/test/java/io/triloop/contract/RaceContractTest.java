package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the {@link Races} in a JVM of their own, which keeps Lincheck's agent from other tests. */
@Tag("slow")
class RaceContractTest {
  private static ChildJvm lincheck;

  @BeforeAll
  static void start() throws IOException {
    lincheck =
        ChildJvm.start(Races.class, "-XX:+EnableDynamicAgentLoading", "-XX:TieredStopAtLevel=1");
  }

  @AfterAll
  static void stop() {
    lincheck.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wake-up",
        "wake-up in select",
        "settling",
        "abort",
        "hand-over",
        "socket close",
        "runtime close"
      })
  void everyOutcomeHasAnOrderThatExplainsIt(String race) throws Exception {
    assertThat(lincheck.ask(race)).isEqualTo("linearizable");
    assertThat(lincheck.output()).doesNotContain("Uncaught exception");
  }
}
