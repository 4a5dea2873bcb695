package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.analysis.Standing.Place;
import io.triloop.reports.analysis.Steps;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Chart;
import io.triloop.reports.document.Chart.Axis;
import io.triloop.reports.document.Chart.Point;
import io.triloop.reports.document.Chart.Trace;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Series;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Rounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/** The charts of one scenario. */
final class RaceCharts {
  private static final double[] PERCENTILES = {
    0, 50, 75, 90, 95, 99, 99.5, 99.9, 99.95, 99.99, 99.999
  };
  private static final Scale MILLIS = new Scale("ms", 1);

  /** Each round searches for capacity anew, so rates this close are drawn as one point. */
  private static final double SAME_LOAD = 1.07;

  /** A percentile with fewer requests beyond it says more about luck than about the server. */
  private static final int LEAST_BEYOND = 5;

  private final Race race;
  private final Anchors anchors;

  private RaceCharts(Race race, Anchors anchors) {
    this.race = race;
    this.anchors = anchors;
  }

  static Block.Charts of(Race race, Anchors anchors) {
    RaceCharts charts = new RaceCharts(race, anchors);
    List<List<Chart>> cards = new ArrayList<>();
    race.headlines().forEach(standing -> cards.add(List.of(charts.bars(standing))));
    cards.add(List.of(charts.latencyAgainstLoad()));
    cards.add(List.of(charts.spectrum()));
    cards.add(
        Measure.MEMORY.stream().flatMap(m -> race.standing(m).stream()).map(charts::bars).toList());

    cards.add(
        race.standings().stream().filter(s -> isExtra(s.measure())).map(charts::bars).toList());
    // A scenario without a curve of load answers its question over time, so that comes first.
    cards.addAll(
        race.standing(Measure.CAPACITY).isPresent() ? cards.size() : race.headlines().size(),
        charts.timelines());
    cards.removeIf(card -> card.stream().allMatch(chart -> chart.traces().isEmpty()));
    return new Block.Charts(cards);
  }

  private static boolean isExtra(Measure measure) {
    return !measure.headline()
        && !Measure.MEMORY.contains(measure)
        && !Measure.AT_COMMON_RATE.contains(measure);
  }

  private Chart bars(Standing standing) {
    Measure measure = standing.measure();
    Scale scale = Cells.scale(standing);
    List<Trace> bars = new ArrayList<>();
    for (Place place : standing.places()) {
      Figure figure = place.figure();
      Cell cell = Cells.place(place, scale);
      Point point =
          Point.of(0, Words.join(", ", cell.badge(), cell.detail()), figure.estimate(), scale)
              .worded(Cells.figure(figure, scale))
              .withSamples(Arrays.stream(figure.values()), scale);
      bars.add(trace(figure.contender(), List.of(point)));
    }
    String aside =
        measure.equals(Measure.RSS) ? "mostly reflects heap sizing" : measure.direction();
    return new Chart(
        Chart.Kind.BARS,
        measure.name(),
        Words.join(", ", Cells.condition(race, measure), aside),
        Axis.linear("Standing"),
        Axis.linear(scale.axis(measure.name())),
        bars,
        null);
  }

  private Chart latencyAgainstLoad() {
    Double target = race.scenario().p99TargetMs();
    List<Trace> curves = traces(RaceCharts::loadCurve);
    boolean isCurve = curves.stream().anyMatch(curve -> curve.points().size() > 1);
    return new Chart(
        Chart.Kind.CURVES,
        "Latency against load",
        "open loop; steps at nearly one rate are averaged",
        Axis.linear("Offered load (req/s)"),
        Axis.of("Latency p99 (ms)", true),
        isCurve ? curves : List.of(),
        target == null ? null : new Chart.Target(target, "target " + Scale.setting(target, "ms")));
  }

  private static List<Point> loadCurve(Entrant entrant) {
    List<Step> steps =
        entrant.countedForLatency().stream()
            .flatMap(trial -> trial.steps().stream())
            .filter(step -> step.kind() != Step.Kind.PEAK && step.offeredRate() > 0)
            .sorted(Comparator.comparingDouble(Step::offeredRate))
            .toList();
    List<Point> points = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= steps.size(); to++) {
      if (to == steps.size()
          || steps.get(to).offeredRate() > SAME_LOAD * steps.get(from).offeredRate()) {
        loadPoint(steps.subList(from, to)).ifPresent(points::add);
        from = to;
      }
    }
    return points;
  }

  private static Optional<Point> loadPoint(List<Step> steps) {
    double rate = steps.stream().mapToDouble(Step::offeredRate).average().orElseThrow();
    double[] p99 =
        steps.stream()
            .flatMap(step -> Steps.latency(step).stream())
            .mapToDouble(h -> Steps.millis(h, 99))
            .toArray();
    if (p99.length == 0) {
      return Optional.empty();
    }
    return Optional.of(
        Point.of(
                rate,
                Scale.setting(rate, "req/s"),
                Estimate.alone(Rounds.typical(p99).value()),
                MILLIS)
            .withSamples(Arrays.stream(p99), MILLIS)
            .withNote(flags(steps)));
  }

  private static String flags(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> step.flags().stream())
        .distinct()
        .collect(Collectors.joining(", "));
  }

  private Chart spectrum() {
    return new Chart(
        Chart.Kind.SPECTRUM,
        "Latency by percentile",
        Cells.atCommonRate(race) + ", the rounds together",
        Axis.linear("Percentile"),
        Axis.of("Latency (ms)", true),
        traces(RaceCharts::spectrumOf),
        null);
  }

  private static List<Point> spectrumOf(Entrant entrant) {
    Histogram all = new Histogram(3);
    List<Step> steps = entrant.commonSteps();
    steps.forEach(step -> Steps.latency(step).ifPresent(all::add));

    return Arrays.stream(PERCENTILES)
        .filter(percentile -> all.getTotalCount() * (1 - percentile / 100) >= LEAST_BEYOND)
        .mapToObj(
            p ->
                Point.of(p, Numbers.percentile(p), Estimate.alone(Steps.millis(all, p)), MILLIS)
                    .withNote(flags(steps)))
        .toList();
  }

  /**
   * Series whose names begin with one word, such as "Warm-up", share a card. The cards come latest
   * first, since a trial warms up before it measures.
   */
  private Collection<List<Chart>> timelines() {
    Map<List<String>, Map<Contender, List<Series>>> byName = new LinkedHashMap<>();
    for (Entrant entrant : withLines()) {
      for (Trial trial : entrant.counted()) {
        for (Series series : trial.series()) {
          byName
              .computeIfAbsent(List.of(series.name(), series.unit()), name -> new LinkedHashMap<>())
              .computeIfAbsent(entrant.contender(), contender -> new ArrayList<>())
              .add(series);
        }
      }
    }
    return byName.entrySet().stream()
        .map(e -> timeline(e.getKey().get(0), e.getKey().get(1), e.getValue()))
        .collect(
            Collectors.groupingBy(
                chart -> chart.title().split(" ", 2)[0], LinkedHashMap::new, Collectors.toList()))
        .reversed()
        .values();
  }

  private Chart timeline(String name, String unit, Map<Contender, List<Series>> rounds) {
    double largest =
        rounds.values().stream()
            .flatMap(List::stream)
            .flatMap(series -> series.values().stream())
            .filter(Double::isFinite)
            .max(Double::compare)
            .orElse(0.0);
    Scale scale = Scale.of(unit, largest);
    List<Trace> lines = new ArrayList<>();
    rounds.forEach(
        (contender, series) -> lines.add(trace(contender, meanOverRounds(series, scale))));
    return new Chart(
        Chart.Kind.TIMELINE,
        name,
        "mean of the rounds",
        Axis.linear("Time (s)"),
        Axis.of(scale.axis(name), scale.isTime() && Axis.isWide(lines)),
        lines,
        null);
  }

  private static List<Point> meanOverRounds(List<Series> rounds, Scale scale) {
    int longest = rounds.stream().mapToInt(series -> series.values().size()).max().orElse(0);
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < longest; i++) {
      DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
      DoubleSummaryStatistics values = new DoubleSummaryStatistics();
      for (Series round : rounds) {
        if (i < round.values().size()
            && Double.isFinite(round.values().get(i) + round.seconds().get(i))) {
          seconds.accept(round.seconds().get(i));
          values.accept(round.values().get(i));
        }
      }
      if (values.getCount() > 0) {
        double at = seconds.getAverage();
        points.add(
            Point.of(at, Numbers.trimmed(at) + " s", Estimate.alone(values.getAverage()), scale));
      }
    }
    points.sort(Comparator.comparingDouble(Point::x));
    return points;
  }

  private List<Trace> traces(Function<Entrant, List<Point>> pointsOf) {
    return withLines().stream()
        .map(entrant -> trace(entrant.contender(), pointsOf.apply(entrant)))
        .filter(trace -> !trace.points().isEmpty())
        .toList();
  }

  /** A second run's line would only hide the first's. */
  private List<Entrant> withLines() {
    return race.entrants().stream()
        .filter(entrant -> entrant.contender().role() != Contender.Role.SELF_CONTROL)
        .toList();
  }

  private Trace trace(Contender contender, List<Point> points) {
    return new Trace(
        contender.id(),
        Palette.of(contender.runtime()),
        anchors.toTrials(race.scenario(), contender),
        points);
  }
}
