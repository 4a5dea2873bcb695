package io.triloop.reports.result;

import org.jspecify.annotations.Nullable;

/**
 * How a comparison was asked for.
 *
 * @param profile such as {@code quick}
 * @param verdicts false for a run too short to judge, which then gives figures alone
 * @param rounds how many were planned
 * @param seed of the order of contenders
 * @param command repeats the run; it holds no host name, user name, home path or password
 * @param started an ISO 8601 instant
 * @param finished likewise; null while the run is incomplete
 */
public record Run(
    String profile,
    boolean verdicts,
    int rounds,
    long seed,
    String command,
    String started,
    @Nullable String finished) {

  /** This run, complete at an ISO 8601 instant. */
  public Run finishedAt(String instant) {
    return new Run(profile, verdicts, rounds, seed, command, started, instant);
  }

  /** This run with trials still to do. */
  public Run unfinished() {
    return new Run(profile, verdicts, rounds, seed, command, started, null);
  }
}
