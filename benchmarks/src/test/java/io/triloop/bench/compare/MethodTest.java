package io.triloop.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.triloop.bench.process.Jdk;
import io.triloop.bench.scenario.Catalog;
import io.triloop.reports.result.Flags;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of the method that need no server. */
class MethodTest {
  private static final double PEAK = 1000;

  @ParameterizedTest
  @ValueSource(doubles = {300, 500, 620, 700, 800, 900, 990, 1100, 1300})
  void theSearchEndsJustUnderTheTrueCapacity(double truth) {
    CapacitySearch search = search(truth, -1, null);

    assertThat(search.capacity()).isLessThanOrEqualTo(truth).isCloseTo(truth, withinPercentage(6));
    assertThat(search.limitedBy()).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void onePauseOfTheMachineCostsTheSearchLittle(int pausedStep) {
    assertThat(search(950, pausedStep, null).capacity()).isCloseTo(950, withinPercentage(8));
  }

  @Test
  void capacityIsALowerBoundWhereTheGeneratorFailedOrNoLimitWasFound() {
    assertThat(search(900, -1, Flags.GENERATOR_LIMITED).limitedBy())
        .isEqualTo(Flags.GENERATOR_LIMITED);
    assertThat(search(1e9, -1, null).limitedBy()).isNotNull();
  }

  private static CapacitySearch search(double truth, int pausedStep, String limit) {
    CapacitySearch search = new CapacitySearch(PEAK);
    for (int step = 0; step < Profile.QUICK.searchSteps(); step++) {
      double rate = search.nextRate();
      search.record(rate, rate <= truth && step != pausedStep, rate > truth ? limit : null);
    }
    return search;
  }

  @Test
  void aServerIsSteadyOnceItStopsGainingAndCompiling() {
    List<Double> seconds = List.of(1.0, 2.0, 3.0, 4.0);
    List<Double> flat = List.of(50.0, 100.0, 102.0, 99.0);
    List<Double> compiled = List.of(0.5, 1.0, 1.01, 1.02);

    assertThat(WarmUp.isSteady(seconds, flat, compiled)).isTrue();
    assertThat(WarmUp.isSteady(seconds, List.of(50.0, 100.0, 102.0, 130.0), compiled)).isFalse();
    assertThat(WarmUp.isSteady(seconds, flat, List.of(0.5, 1.0, 1.5, 2.0))).isFalse();
  }

  @Test
  void timedProfilesWarmAndMeasureForFiveSeconds() {
    for (Profile profile : List.of(Profile.QUICK, Profile.FULL)) {
      assertThat(profile.minWarmUp().toSeconds()).isGreaterThanOrEqualTo(5);
      assertThat(profile.commonTime().toSeconds()).isGreaterThanOrEqualTo(5);
    }
  }

  @Test
  void theOrderDependsOnTheSeedAndRoundAlone() {
    Agenda.Row row = new Agenda(plan(), 2).rows.getFirst();
    Set<List<Agenda.Column>> orders = new HashSet<>();
    for (int round = 1; round <= 20; round++) {
      assertThat(row.order(7, round))
          .isEqualTo(row.order(7, round))
          .hasSameElementsAs(row.columns());
      orders.add(row.order(7, round));
    }

    assertThat(orders).hasSizeGreaterThan(6);
  }

  @Test
  void eachJdkGetsColumnsOfItsOwnAndOneContenderRunsTwice() {
    List<Jdk> jdks =
        List.of(
            new Jdk(Path.of("a"), 21, "21"),
            new Jdk(Path.of("b"), 25, "25"),
            new Jdk(Path.of("c"), 25, "25"));

    Agenda agenda = new Agenda(plan().jdks(jdks).chooseContenders(List.of("LOOP")), 2);

    assertThat(agenda.columns())
        .extracting(Agenda.Column::id)
        .containsExactly("loop@21", "loop@25", "loop@25-2", "loop@21-again");
    assertThat(agenda.rows).filteredOn(row -> row.columns().size() == 4).hasSize(1);
  }

  @Test
  void rowsThatNeedManyCoresAreListedAsNotRunOnFewerThanFour() {
    List<String> row = List.of("plaintext/multi-core");

    assertThat(new Agenda(plan().chooseScenarios(row), 2).notRun)
        .singleElement()
        .satisfies(left -> assertThat(left.why()).contains("at least 4 CPUs"));
    assertThat(new Agenda(plan().chooseScenarios(row), 8).rows.getFirst().cores()).isEqualTo(4);
  }

  @Test
  void theCommandInAResultHidesHomeAndSecretsAndReadsBack() {
    Privacy privacy = new Privacy();
    privacy.hide("hunter2");
    String file = Privacy.HOME + "/it's $(mine).yaml";

    String command =
        new Invocation(
                List.of(
                    List.of("--workload", file),
                    List.of("--jfr"),
                    List.of("--db-url", "a:hunter2")))
            .command(privacy);

    assertThat(command)
        .isEqualTo("triloop compare --workload ~/'it'\\''s $(mine).yaml' --jfr --db-url 'a:***'");
    assertThat(Invocation.arguments(command))
        .containsExactly("--workload", file, "--jfr", "--db-url", "a:***");
  }

  private static Plan plan() {
    return new Plan(Catalog.scenarios(), Catalog.contenders());
  }
}
