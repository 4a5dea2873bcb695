package io.triloop.reports.analysis;

import io.triloop.reports.result.Scenario;
import java.util.ArrayList;
import java.util.List;

/** A contender's figure beside its control's: itself again, on another JDK, or without the API. */
public record Control(Scenario scenario, Figure subject, Figure control, Comparison comparison) {
  /** The most CPU that an adapter may spend, as a multiple of its native control's. */
  public static final double API_BUDGET = 1.10;

  static List<Control> of(Scenario scenario, Entrant subject, Entrant control) {
    List<Control> pairs = new ArrayList<>();
    for (Figure mine : subject.figures().values()) {
      control
          .figure(mine.measure())
          .filter(theirs -> mine.measure().headline() && mine.isSound() && theirs.isSound())
          .ifPresent(
              theirs -> pairs.add(new Control(scenario, mine, theirs, mine.against(theirs))));
    }
    return pairs;
  }

  /**
   * Half the width of the ratio's interval, as a share: a smaller difference cannot be detected.
   */
  public double resolution() {
    return Math.sqrt(comparison.ratio().high() / comparison.ratio().low()) - 1;
  }
}
