package io.triloop.reports.result;

import java.util.ArrayList;
import java.util.List;

/**
 * Everything that one comparison measured. {@link ResultFile} reads and writes it.
 *
 * @param contenders in the order of the report's columns
 * @param scenarios in the order of the report's rows
 * @param trials in the order in which they ran
 */
public record Result(
    Run run,
    Environment environment,
    List<Contender> contenders,
    List<Scenario> scenarios,
    List<Trial> trials,
    List<NotRun> notRun) {

  public Result {
    contenders = List.copyOf(contenders);
    scenarios = List.copyOf(scenarios);
    trials = List.copyOf(trials);
    notRun = List.copyOf(notRun);
  }

  /** This result with one more trial. */
  public Result withTrial(Trial trial) {
    List<Trial> more = new ArrayList<>(trials);
    more.add(trial);
    return new Result(run, environment, contenders, scenarios, more, notRun);
  }

  /** This result with another account of the run, such as a finished one. */
  public Result withRun(Run other) {
    return new Result(other, environment, contenders, scenarios, trials, notRun);
  }
}
