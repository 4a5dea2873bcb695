package io.triloop.bench.compare;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much is measured, and for how long.
 *
 * @param verdicts whether it is long enough to judge; if not, a scenario with a procedure of its
 *     own should cut that short too
 * @param everything whether all scenarios, variants and contenders run
 * @param commonTime the length of the step at the common rate
 * @param stepTime the length of each step in the search for capacity
 */
public record Profile(
    String name,
    boolean verdicts,
    boolean everything,
    int rounds,
    Duration minWarmUp,
    Duration maxWarmUp,
    Duration commonTime,
    Duration stepTime,
    int searchSteps) {

  public static final Profile SMOKE =
      new Profile(
          "smoke",
          false,
          false,
          1,
          ofMillis(1200),
          ofMillis(1200),
          ofMillis(600),
          ofMillis(200),
          4);
  public static final Profile QUICK =
      new Profile(
          "quick", true, false, 3, ofSeconds(5), ofSeconds(12), ofSeconds(5), ofMillis(500), 7);
  public static final Profile FULL =
      new Profile(
          "full", true, true, 5, ofSeconds(5), ofSeconds(30), ofSeconds(5), ofMillis(500), 7);
  public static final List<Profile> ALL = List.of(SMOKE, QUICK, FULL);

  /** A step is at least this many times the p99 target, or a growing queue would not show. */
  private static final int TARGETS_PER_STEP = 10;

  public Profile withRounds(int count) {
    return new Profile(
        name, verdicts, everything, count, minWarmUp, maxWarmUp, commonTime, stepTime, searchSteps);
  }

  /** This profile with every measuring step, the common one too, at least so long. */
  public Profile withStepTime(Duration time) {
    return new Profile(
        name,
        verdicts,
        everything,
        rounds,
        minWarmUp,
        maxWarmUp,
        longer(commonTime, time),
        longer(stepTime, time),
        searchSteps);
  }

  /** This profile with the step at the common rate at least so long. */
  public Profile withCommonTime(Duration time) {
    return new Profile(
        name,
        verdicts,
        everything,
        rounds,
        minWarmUp,
        maxWarmUp,
        longer(commonTime, time),
        stepTime,
        searchSteps);
  }

  /** The length of the step at the common rate, in a row with the given target. */
  public Duration commonTime(@Nullable Duration target) {
    return stretched(commonTime, target);
  }

  /** About how long warming up takes. */
  public Duration typicalWarmUp() {
    return minWarmUp.plus(maxWarmUp.minus(minWarmUp).dividedBy(5));
  }

  /** About how long the standard procedure takes. */
  public Duration standardTrial(@Nullable Duration target) {
    Duration search =
        target == null ? Duration.ZERO : stretched(stepTime, target).multipliedBy(searchSteps);
    return typicalWarmUp().plus(search).plus(commonTime(target));
  }

  Duration stretched(Duration step, @Nullable Duration target) {
    return target == null
        ? step
        : longer(step, target.multipliedBy(verdicts ? TARGETS_PER_STEP : 3));
  }

  private static Duration longer(Duration one, Duration other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
