package io.triloop.bench.compare;

import io.triloop.bench.input.UsageException;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Picks the trials to measure again by the machine's interference alone, never by their figures.
 */
public final class DisturbedTrials {
  private static final String REPEATS = "disturbed trials repeated";

  private DisturbedTrials() {}

  /**
   * The run as if it had yet to do its disturbed trials. Its details count them, for the report.
   *
   * @throws UsageException if the run is finished and none was disturbed
   */
  public static Result reopen(Result result) {
    List<Trial> kept = result.trials().stream().filter(trial -> !trial.disturbed()).toList();
    int dropped = result.trials().size() - kept.size();
    if (dropped == 0) {
      if (result.run().finished() != null) {
        throw new UsageException("no trial of this run was disturbed; there is nothing to repeat");
      }
      return result;
    }
    Environment before = result.environment();
    Map<String, String> details = new LinkedHashMap<>(before.details());
    details.merge(REPEATS, Integer.toString(dropped), (old, more) -> old + ", then " + more);
    return new Result(
        result.run().unfinished(),
        before.withDetails(details),
        result.contenders(),
        result.scenarios(),
        kept,
        result.notRun());
  }
}
