package io.triloop.reports.analysis;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the contenders of one scenario stand on one measure.
 *
 * <p>The competitor with the best figure is the front runner, and everyone else is held against it.
 * It is itself held against its closest rival, so it is ahead only if it is ahead of them all.
 *
 * @param places in the order of the result's contenders
 * @param contention the front runner, and then each competitor that is not behind it
 * @param verdict the front runner's; null if the measure gets none, or {@code withheld} says why
 */
public record Standing(
    Measure measure,
    List<Place> places,
    List<Contender> contention,
    @Nullable Verdict verdict,
    @Nullable Withheld withheld) {

  /**
   * One contender's part in a standing.
   *
   * @param comparison null where no ratio would be meaningful
   * @param verdict null for controls and references, and wherever the standing has none
   */
  public record Place(Figure figure, @Nullable Comparison comparison, @Nullable Verdict verdict) {}

  /** Why a measure that could have had a verdict has none. */
  public enum Withheld {
    TOO_SHORT("the run was too short to judge"),
    ALONE("fewer than two runtimes gave a figure"),
    LOWER_BOUND("the load generator or backend was the limit"),
    NOT_SUSTAINED("not every runtime sustained the load"),
    UNEQUAL_LOAD("the runtimes were given different loads"),
    ALL_MISSED("no runtime met the latency target at any load");

    private final String reason;

    Withheld(String reason) {
      this.reason = reason;
    }

    /** A clause that follows "no verdict:". */
    public String reason() {
      return reason;
    }
  }

  static Standing of(Measure measure, List<Figure> figures, boolean judged, boolean equalLoad) {
    List<Figure> ranked =
        figures.stream().filter(Figure::competes).sorted(bestFirst(measure)).toList();
    Withheld obstacle = obstacle(measure, ranked, judged, equalLoad);
    boolean decided = measure.headline() && obstacle == null;
    List<Place> places = new ArrayList<>();
    for (Figure figure : figures) {
      Comparison comparison = compare(figure, ranked);
      boolean ruled = decided && figure.competes();
      places.add(
          new Place(figure, comparison, ruled && comparison != null ? comparison.verdict() : null));
    }
    if (!decided) {
      return new Standing(measure, places, List.of(), null, measure.headline() ? obstacle : null);
    }
    Figure front = ranked.getFirst();
    List<Contender> contention =
        ranked.stream()
            .filter(rival -> rival.equals(front) || front.against(rival).verdict() != Verdict.AHEAD)
            .map(Figure::contender)
            .toList();
    return new Standing(measure, places, contention, closest(ranked).verdict(), null);
  }

  private static @Nullable Withheld obstacle(
      Measure measure, List<Figure> ranked, boolean judged, boolean equalLoad) {
    if (ranked.size() < 2) {
      return Withheld.ALONE;
    } else if (!judged) {
      return Withheld.TOO_SHORT;
    } else if (ranked.stream().anyMatch(Figure::lowerBound)) {
      return Withheld.LOWER_BOUND;
    } else if (ranked.stream().anyMatch(figure -> figure.flags().contains(Flags.NOT_SUSTAINED))) {
      return Withheld.NOT_SUSTAINED;
    } else if (!equalLoad && measure.equals(Measure.CPU)) {
      return Withheld.UNEQUAL_LOAD;
    } else if (measure.equals(Measure.CAPACITY) && ranked.getFirst().estimate().value() == 0) {
      return Withheld.ALL_MISSED;
    }
    return null;
  }

  /** A ratio to a lower bound says nothing, so figures are held against the best true one. */
  private static @Nullable Comparison compare(Figure figure, List<Figure> ranked) {
    List<Figure> exact = ranked.stream().filter(one -> !one.lowerBound()).toList();
    if (exact.isEmpty() || figure.measure().better() == Better.NEITHER) {
      return null;
    } else if (!figure.equals(exact.getFirst())) {
      return figure.against(exact.getFirst());
    }
    return exact.size() < 2 ? null : closest(exact);
  }

  /**
   * The front runner's least favourable comparison: an open one, else a level one, else the first.
   */
  private static Comparison closest(List<Figure> ranked) {
    List<Comparison> all = ranked.stream().skip(1).map(ranked.getFirst()::against).toList();
    return Stream.of(Verdict.INCONCLUSIVE, Verdict.LEVEL)
        .flatMap(verdict -> all.stream().filter(one -> one.verdict() == verdict))
        .findFirst()
        .orElse(all.getFirst());
  }

  /**
   * The runtime that is ahead of the other runtimes: the front runner's, if all in contention are
   * that runtime, set up in other ways or on other JDKs.
   */
  public Optional<String> leadingRuntime() {
    List<String> runtimes = contention.stream().map(Contender::runtime).distinct().toList();
    boolean beatAnother =
        places.stream()
            .map(Place::figure)
            .anyMatch(
                figure -> figure.competes() && !runtimes.contains(figure.contender().runtime()));
    return runtimes.size() == 1 && beatAnother
        ? Optional.of(runtimes.getFirst())
        : Optional.empty();
  }

  /** The competitor with the best figure, whether or not that earns it a verdict. */
  public Optional<Place> front() {
    return places.stream()
        .filter(place -> place.figure.competes())
        .min(Comparator.comparing(Place::figure, bestFirst(measure)));
  }

  private static Comparator<Figure> bestFirst(Measure measure) {
    Comparator<Figure> rising = Comparator.comparingDouble(figure -> figure.estimate().value());
    return measure.higherIsBetter() ? rising.reversed() : rising;
  }

  /** The competitors whose figure is only a lower bound. */
  public List<Place> bounded() {
    return places.stream()
        .filter(place -> place.figure.competes() && place.figure.lowerBound())
        .toList();
  }

  /** A contender's place, if it has a figure. */
  public Optional<Place> place(Contender contender) {
    return places.stream().filter(place -> place.figure.contender().equals(contender)).findFirst();
  }

  /** The largest figure, which sets the unit and the length of bars. */
  public double largest() {
    return places.stream().mapToDouble(p -> Math.abs(p.figure.estimate().value())).max().orElse(0);
  }
}
