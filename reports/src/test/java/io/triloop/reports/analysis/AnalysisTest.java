package io.triloop.reports.analysis;

import static io.triloop.reports.testing.Samples.all;
import static io.triloop.reports.testing.Samples.cpu;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import io.triloop.reports.stats.Verdict;
import io.triloop.reports.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisTest {
  @Test
  void theFrontRunnerIsAheadOnlyIfItIsAheadOfEveryRival() {
    Standing clear =
        standing(
            Measure.CPU,
            all(cpu("loop", 5, 5.1, 5), cpu("reactor", 10, 10, 10.1), cpu("vthread", 7, 7.1, 7.1)));
    Standing open =
        standing(
            Measure.CPU,
            all(cpu("loop", 5, 5.1, 5), cpu("reactor", 4, 30, 12), cpu("vthread", 7, 7.1, 7.1)));

    assertThat(verdicts(clear)).containsExactly(Verdict.AHEAD, Verdict.BEHIND, Verdict.BEHIND);
    assertThat(clear.places().getFirst().comparison().versus().id()).isEqualTo("vthread");
    assertThat(verdicts(open))
        .containsExactly(Verdict.INCONCLUSIVE, Verdict.INCONCLUSIVE, Verdict.BEHIND);
    assertThat(open.leadingRuntime()).isEmpty();
  }

  @Test
  void pickingTheBestOfThreeEqualsSeldomMakesAWinner() {
    Random random = new Random(5);
    int winners = 0;
    for (int run = 0; run < 1000; run++) {
      List<Trial> trials = new ArrayList<>();
      for (String runtime : List.of("loop", "reactor", "vthread")) {
        for (int round = 1; round <= 3; round++) {
          trials.add(capacity(runtime, round, 1000 * Math.exp(0.15 * random.nextGaussian())));
        }
      }
      winners += standing(Measure.CAPACITY, trials).verdict() == Verdict.AHEAD ? 1 : 0;
    }

    assertThat(winners).isLessThan(25);
  }

  @Test
  void pairingCancelsTheMachinesDrift() {
    Standing standing =
        standing(Measure.CPU, all(cpu("loop", 5, 10, 20), cpu("reactor", 6, 12.1, 23.9)));

    assertThat(standing.verdict()).isEqualTo(Verdict.AHEAD);
    assertThat(standing.places().getLast().comparison().ratio().value())
        .isCloseTo(1.2, within(0.01));
  }

  @Test
  void aDisturbedRoundsLatencyIsLeftOutWhereTwoOthersRemain() {
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= 4; round++) {
      trials.add(pausedIf(round <= 2, "loop", round));
      trials.add(pausedIf(round > 2, "reactor", round));
      trials.add(pausedIf(round > 1, "vthread", round));
    }

    Standing latency = standing(Measure.P99, trials);

    assertThat(latency.places())
        .extracting(place -> List.copyOf(place.figure().rounds().keySet()))
        .containsExactly(List.of(3, 4), List.of(1, 2), List.of(1, 2, 3, 4));
    assertThat(latency.places()).allMatch(p -> p.figure().flags().contains(Flags.DISTURBED));
    assertThat(latency.places().get(1).comparison().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(standing(Measure.CPU, trials).places())
        .allMatch(place -> place.figure().rounds().size() == 4);
  }

  private static Trial pausedIf(boolean paused, String contender, int round) {
    Trial.Builder trial =
        Trial.builder("plaintext", contender, round)
            .step(Samples.common(1000, 10, paused ? 90 : 1).build());
    return (paused ? trial.flag(Flags.DISTURBED) : trial).build();
  }

  @Test
  void aLowerBoundGivesNoVerdictOnCapacityAndLeavesCpuAlone() {
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= 3; round++) {
      trials.add(
          Trial.builder("plaintext", "loop", round)
              .capacity(9000, round == 2 ? Flags.GENERATOR_LIMITED : null)
              .step(Samples.common(500, 5, 1).build())
              .build());
      trials.add(
          Trial.builder("plaintext", "reactor", round)
              .capacity(1000, null)
              .step(Samples.common(500, 9, 1).build())
              .build());
    }

    Standing capacity = standing(Measure.CAPACITY, trials);
    assertThat(capacity.withheld()).isEqualTo(Standing.Withheld.LOWER_BOUND);
    assertThat(verdicts(capacity)).containsOnlyNulls();
    assertThat(capacity.places().getFirst().figure().flags())
        .containsExactly(Flags.GENERATOR_LIMITED);
    assertThat(standing(Measure.CPU, trials).verdict()).isEqualTo(Verdict.AHEAD);
  }

  @Test
  void theRoundsThatAContenderSurvivedDoNotMakeItTheWinner() {
    Trial crash = Trial.builder("plaintext", "loop", 4).failure("out of memory", "").build();

    Standing standing =
        standing(
            Measure.CPU, all(cpu("loop", 5, 5, 5), List.of(crash), cpu("reactor", 9, 9, 9, 9)));

    assertThat(standing.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(standing.places().getFirst().figure().flags())
        .containsExactly("1 of 4 trials failed");
  }

  @Test
  void profiledTrialsAndFailedChecksCountInNoFigure() {
    Step slow = Samples.common(10_000, 500, 1).build();
    Trial profiled =
        Trial.builder("plaintext", "loop", 3)
            .step(slow)
            .profile(new Trial.Profile(null, null, 0))
            .build();
    Trial wrong =
        Trial.builder("plaintext", "loop", 4)
            .step(slow)
            .check("responses", false, "all wrong")
            .build();

    Standing standing = standing(Measure.CPU, all(cpu("loop", 5, 5), List.of(profiled, wrong)));

    assertThat(standing.places().getFirst().figure().values())
        .containsExactly(new double[] {5, 5}, within(1e-9));
  }

  @Test
  void cpuIsJudgedOnlyAtOneRateThatAllSustained() {
    Step faster = Samples.common(20_000, 9, 1).build();
    Step behind = Samples.common(10_000, 9, 1).counts(50_000, 40_000, 10_000).build();

    assertThat(againstLoop(faster).withheld()).isEqualTo(Standing.Withheld.UNEQUAL_LOAD);
    assertThat(againstLoop(behind).withheld()).isEqualTo(Standing.Withheld.NOT_SUSTAINED);
  }

  @Test
  void aCapacityOfZeroLosesWithoutARatio() {
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= 3; round++) {
      trials.add(capacity("loop", round, 0));
      trials.add(capacity("reactor", round, 1000 + round));
    }

    Standing standing = standing(Measure.CAPACITY, trials);
    assertThat(verdicts(standing)).containsExactly(Verdict.BEHIND, Verdict.AHEAD);
    assertThat(standing.places().getLast().comparison().ratio().known()).isFalse();
  }

  @Test
  void controlsAndReferencesWinNothing() {
    List<Contender> contenders =
        List.of(
            Samples.runtime("loop"),
            Samples.runtime("reactor"),
            Samples.contender("loop-again", "loop", Role.SELF_CONTROL, "loop"),
            Samples.contender("netty", "netty", Role.REFERENCE, null));
    List<Trial> trials =
        all(
            cpu("loop", 5, 5.05, 5),
            cpu("reactor", 9, 9, 9),
            cpu("loop-again", 5.02, 5, 4.99),
            cpu("netty", 1, 1, 1));

    Analysis analysis = Analysis.of(Samples.result(contenders, List.of(Samples.PLAINTEXT), trials));

    assertThat(verdicts(analysis.races().getFirst().standing(Measure.CPU).orElseThrow()))
        .containsExactly(Verdict.AHEAD, Verdict.BEHIND, null, null);
    assertThat(analysis.controls(Role.SELF_CONTROL))
        .extracting(control -> control.comparison().verdict())
        .containsExactly(Verdict.LEVEL);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 4.1, 4, MEETS",
    "4, 9, 6, LIKELY",
    "4, 12, 6, INCONCLUSIVE",
    "11, 12, 30, MISSES"
  })
  void aWorkloadIsMetOnlyAsSurelyAsItsRoundsShow(
      double first, double second, double third, Fit.Answer expected) {
    List<Trial> trials = new ArrayList<>();
    for (double p99 : new double[] {first, second, third}) {
      trials.add(
          Trial.builder("plaintext", "loop", trials.size() + 1)
              .step(Samples.common(1000, 5, p99).build())
              .build());
    }

    assertThat(Fit.of(race(trials), 10).getFirst().answer()).isEqualTo(expected);
  }

  @Test
  void aMissOnADisturbedMachineIsInconclusive() {
    Trial slow =
        Trial.builder("plaintext", "loop", 1)
            .step(Samples.common(1000, 5, 50).build())
            .flag(Flags.DISTURBED)
            .build();

    assertThat(Fit.of(race(List.of(slow)), 10).getFirst().answer())
        .isEqualTo(Fit.Answer.INCONCLUSIVE);
  }

  private static Standing againstLoop(Step reactors) {
    List<Trial> trials =
        IntStream.rangeClosed(1, 3)
            .mapToObj(round -> Trial.builder("plaintext", "reactor", round).step(reactors).build())
            .toList();
    return standing(Measure.CPU, all(cpu("loop", 5, 5, 5), trials));
  }

  private static Trial capacity(String contender, int round, double rate) {
    return Trial.builder("plaintext", contender, round).capacity(rate, null).build();
  }

  private static Race race(List<Trial> trials) {
    return Analysis.of(Samples.plaintext(trials)).races().getFirst();
  }

  private static Standing standing(Measure measure, List<Trial> trials) {
    return race(trials).standing(measure).orElseThrow();
  }

  private static List<Verdict> verdicts(Standing standing) {
    return standing.places().stream().map(Standing.Place::verdict).toList();
  }
}
