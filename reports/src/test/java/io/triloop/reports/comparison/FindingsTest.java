package io.triloop.reports.comparison;

import static io.triloop.reports.testing.Samples.all;
import static io.triloop.reports.testing.Samples.cpu;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.reports.Reports;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Trial;
import io.triloop.reports.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the first screen says, read through the terminal's text. */
class FindingsTest {
  @Test
  void namesTheLeaderAndItsLead() {
    assertThat(
            text(
                Samples.plaintext(
                    all(
                        cpu("loop", 6, 6, 6),
                        cpu("reactor", 20, 20, 20),
                        cpu("vthread", 10, 10, 10)))))
        .contains(
            "CPU per request: loop is ahead in plaintext, with 40% less than the next best.",
            "loop 6.00 us ahead 0.60x vthread [0.60, 0.60]", "Single-core");
  }

  @Test
  void saysLevelAndInconclusiveWhereThatIsTheTruth() {
    assertThat(
            text(
                Samples.plaintext(
                    all(cpu("loop", 10, 10.1, 10), cpu("vthread", 10.1, 10.1, 10.05)))))
        .contains("loop and vthread are level in plaintext.")
        .doesNotContain("is ahead");
    assertThat(text(Samples.plaintext(all(cpu("loop", 10, 6, 8), cpu("vthread", 9, 12, 15)))))
        .contains("Inconclusive between loop and vthread in plaintext.")
        .doesNotContain("is ahead");
  }

  @Test
  void aSmokeRunGivesFiguresAlone() {
    Result result = Samples.plaintext(all(cpu("loop", 5, 5), cpu("reactor", 50, 50)));

    assertThat(
            text(
                result.withRun(
                    new Run(
                        "smoke", false, 2, 1, "triloop compare", "2026-06-01T10:00:00Z", null))))
        .contains("50.0 us", "too short to judge", "This run is incomplete")
        .doesNotContain("ahead", "behind");
  }

  @Test
  void coversTheWorkloadTheCrossoverAndWhatWentWrong() {
    assertThat(text(Samples.everything()))
        .contains(
            "loop and vthread met it in every round. reactor missed it in every round.",
            "Recommendation: loop, which spends the least CPU of those that meet the target",
            "In short: loop is ahead in 6 of 11 comparisons, vthread in 2.",
            "3 trials failed, and no figure includes them: vthread in idle.",
            "the fairness audit found differences in backlog",
            "Not run: database.",
            "Run against itself, loop shows",
            "Waiting 50 ms: vthread ahead from 0 us to 100 us");
  }

  @Test
  void aTieBetweenJdksHidesNeitherTheLeadingRuntimeNorWhatTheJdkChanges() {
    List<Contender> contenders =
        List.of(
            onJdk("loop", "21"),
            onJdk("loop", "25"),
            onJdk("vthread", "21"),
            onJdk("vthread", "25"));
    List<Trial> trials =
        all(
            cpu("loop@21", 5, 5, 5),
            cpu("loop@25", 5, 5.02, 5.01),
            cpu("vthread@21", 10, 10, 10),
            cpu("vthread@25", 8, 8, 8));

    assertThat(text(Samples.result(contenders, List.of(Samples.PLAINTEXT), trials)))
        .contains(
            "loop is ahead of the other runtimes in plaintext, with no clear order between loop@21 and loop@25.",
            "vthread@25: Against vthread@21: ahead in 1 of 1 comparison.",
            "-20.0%");
  }

  @Test
  void warnsWhenAContenderDiffersFromItself() {
    List<Contender> contenders =
        List.of(
            Samples.runtime("loop"),
            Samples.contender("loop-again", "loop", Role.SELF_CONTROL, "loop"));

    assertThat(
            text(
                Samples.result(
                    contenders,
                    List.of(Samples.PLAINTEXT),
                    all(cpu("loop", 5, 5, 5), cpu("loop-again", 6, 6, 6)))))
        .contains("A contender differed from its own second run")
        .doesNotContain("is ahead");
  }

  @Test
  void aRunWithNoTrialsSaysWhy() {
    Result empty = Samples.plaintext(List.of());
    List<NotRun> notRun = List.of(new NotRun("containers", "needs a Docker engine"));

    assertThat(
            text(
                new Result(
                    empty.run(), empty.environment(), List.of(), List.of(), List.of(), notRun)))
        .contains("Nothing was measured", "containers needs a Docker engine");
  }

  @Test
  void aLowerBoundGetsNoVerdictButSaysWhatIsKnown() {
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= 3; round++) {
      trials.add(
          Trial.builder("plaintext", "loop", round)
              .capacity(3000, Flags.GENERATOR_LIMITED)
              .build());
      trials.add(Trial.builder("plaintext", "reactor", round).capacity(1000, null).build());
      trials.add(Trial.builder("plaintext", "vthread", round).capacity(2000, null).build());
    }

    assertThat(text(Samples.plaintext(trials)))
        .contains(
            "No verdict in plaintext: the load generator or backend was the limit for loop, which reached at least 50% more than the next best.",
            "loop >= 3,000 req/s >= 1.50x vthread [1.50, ...]; generator-limited",
            "reactor 1,000 req/s 0.50x vthread")
        .doesNotContain("is ahead");
  }

  private static Contender onJdk(String runtime, String jdk) {
    return new Contender(runtime + "@" + jdk, runtime, Role.RUNTIME, "promise", "", jdk, null);
  }

  private static String text(Result result) {
    return Reports.verdicts(result).replaceAll("\\s+", " ");
  }
}
