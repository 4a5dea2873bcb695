package io.triloop.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
  private static final int EXPERIMENTS = 4000;

  private final Random random = new Random(20260601);

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 10})
  void ratioIntervalsCoverTheTruth19TimesIn20WhileTheMachineDrifts(int rounds) {
    double covered =
        shareOf(
            () -> {
              double[] drift = noisy(1, 0.3, rounds);
              Estimate ratio =
                  Rounds.ratio(
                      times(noisy(120, 0.05, rounds), drift),
                      times(noisy(100, 0.05, rounds), drift));
              return !ratio.excludes(1.2);
            });

    assertThat(covered).isBetween(0.935, 0.965);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5})
  void figuresCoverTheTruth19TimesIn20(int rounds) {
    assertThat(shareOf(() -> !Rounds.typical(noisy(40, 0.1, rounds)).excludes(40)))
        .isBetween(0.935, 0.965);
  }

  @Test
  void intervalsBetweenRunsHoldWhenOneRunIsNoisier() {
    double covered =
        shareOf(
            () ->
                !Mean.ofLogs(noisy(10, 0.02, 5))
                    .minus(Mean.ofLogs(noisy(10, 0.1, 5)))
                    .interval(0.95)
                    .excludes(0));

    assertThat(covered).isBetween(0.935, 0.97);
  }

  @ParameterizedTest
  @CsvSource({"0.01, 0", "0.03, 0.01", "0.3, 0.035"})
  void aContenderIsSeldomAheadOfItselfAndNeverOnAQuietMachine(double noise, double atMost) {
    assertThat(shareOf(() -> verdict(100, 100, noise, 3) == Verdict.AHEAD))
        .isLessThanOrEqualTo(atMost);
  }

  @Test
  void aRealLeadIsFoundAndEqualsAreLevel() {
    assertThat(shareOf(() -> verdict(100, 120, 0.02, 3) == Verdict.AHEAD)).isGreaterThan(0.97);
    assertThat(shareOf(() -> verdict(100, 100, 0.01, 5) == Verdict.LEVEL)).isGreaterThan(0.99);
  }

  @Test
  void matchesAnIntervalWorkedFromTheTTable() {
    // The log ratios are 0.1, 0.2 and 0.3, so the margin is 4.3027 * 0.1 / sqrt(3).
    Estimate ratio =
        Rounds.ratio(
            new double[] {Math.exp(0.1), 2 * Math.exp(0.2), 5 * Math.exp(0.3)},
            new double[] {1, 2, 5});

    assertThat(Math.log(ratio.value())).isCloseTo(0.2, within(1e-12));
    assertThat(Math.log(ratio.low())).isCloseTo(-0.04841, within(1e-5));
    assertThat(Math.log(ratio.high())).isCloseTo(0.44841, within(1e-5));
  }

  @ParameterizedTest
  @CsvSource({
    "1.20, 1.10, 1.30, AHEAD",
    "1.06, 1.01, 1.11, AHEAD",
    "0.80, 0.70, 0.90, BEHIND",
    "1.00, 0.97, 1.03, LEVEL",
    "1.03, 1.02, 1.04, LEVEL",
    "1.04, 1.01, 1.07, INCONCLUSIVE",
    "1.50, 0.99, 2.27, INCONCLUSIVE",
    "1.00, 0.90, 1.11, INCONCLUSIVE",
    "3.00,  NaN,  NaN, INCONCLUSIVE",
    " NaN,  NaN,  NaN, INCONCLUSIVE"
  })
  void verdictsFollowTheRulesWhicheverWayTheRatioIsTaken(
      double value, double low, double high, Verdict expected) {
    assertThat(Verdict.of(new Estimate(value, low, high), true)).isEqualTo(expected);
    assertThat(Verdict.of(new Estimate(1 / value, 1 / high, 1 / low), false)).isEqualTo(expected);
  }

  @Test
  void oneRoundHasNoInterval() {
    assertThat(Rounds.typical(5).hasInterval()).isFalse();
    assertThat(Rounds.ratio(new double[] {9}, new double[] {1}).hasInterval()).isFalse();
  }

  private Verdict verdict(double cost, double rivalsCost, double noise, int rounds) {
    return Verdict.of(
        Rounds.ratio(noisy(cost, noise, rounds), noisy(rivalsCost, noise, rounds)), false);
  }

  private double[] noisy(double truth, double noise, int rounds) {
    return DoubleStream.generate(() -> truth * Math.exp(noise * random.nextGaussian()))
        .limit(rounds)
        .toArray();
  }

  private static double[] times(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).toArray();
  }

  private static double shareOf(BooleanSupplier experiment) {
    return IntStream.range(0, EXPERIMENTS).filter(i -> experiment.getAsBoolean()).count()
        / (double) EXPERIMENTS;
  }
}
