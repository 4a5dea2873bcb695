package io.triloop.reports.jmh;

import static java.util.Objects.requireNonNull;

import io.triloop.reports.document.Chart;
import io.triloop.reports.document.Chart.Axis;
import io.triloop.reports.document.Chart.Point;
import io.triloop.reports.document.Chart.Trace;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Words;
import io.triloop.reports.stats.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts of one facet: its score, its percentiles, and each secondary metric. */
final class JmhCharts {
  private static final int MOST_DOTS = 50;
  private static final int MOST_METRICS = 40;

  private final Facet facet;
  private final List<JmhRow> rows;
  private final JmhRow first;

  private final Map<String, String> lineColours = new HashMap<>();

  /** Bars carry their names, so their colour tells only runtimes and files apart. */
  private final Map<String, String> barColours = new HashMap<>();

  private JmhCharts(Facet facet, boolean hasRuntimes) {
    this.facet = facet;
    this.rows = facet.rows();
    this.first = rows.getFirst();
    List<String> sources = rows.stream().map(JmhRow::source).distinct().toList();
    int others = 0;
    for (Map.Entry<String, List<JmhRow>> trace : facet.traces().entrySet()) {
      JmhRow row = trace.getValue().getFirst();
      Optional<String> runtime = row.runtime();
      lineColours.put(trace.getKey(), runtime.orElse(Palette.nth(others, hasRuntimes)));
      barColours.put(
          trace.getKey(), runtime.orElse(Palette.nth(sources.indexOf(row.source()), hasRuntimes)));
      others += runtime.isEmpty() ? 1 : 0;
    }
  }

  /**
   * The cards of a facet. Each shows one of its charts at a time.
   *
   * @param hasRuntimes whether the report shows our runtimes anywhere, which reserves their colours
   */
  static List<List<Chart>> cards(Facet facet, boolean hasRuntimes) {
    JmhCharts charts = new JmhCharts(facet, hasRuntimes);
    List<List<Chart>> cards = new ArrayList<>();
    List<Chart> card = new ArrayList<>();
    card.add(charts.chart(charts.first.modeName(), charts.first.direction(), JmhRow::score, true));
    List<String> metrics =
        charts.rows.stream()
            .flatMap(row -> row.secondary().keySet().stream())
            .distinct()
            .sorted(Comparator.comparing(name -> !name.equals(JmhRow.ALLOCATION)))
            .limit(MOST_METRICS)
            .toList();
    for (String metric : metrics) {
      boolean allocation = metric.equals(JmhRow.ALLOCATION);
      boolean latency = charts.isLatency(metric);
      String name =
          allocation ? "Allocation" : latency ? Numbers.percentile(Percentiles.of(metric)) : metric;
      card.add(
          charts.chart(
              name,
              allocation || latency ? "lower is better" : "",
              row -> row.secondary().get(metric),
              false));
    }
    cards.add(card);
    if (facet.x() == null && metrics.stream().anyMatch(charts::isLatency)) {
      cards.add(List.of(charts.spectrum()));
    }
    return cards;
  }

  private boolean isLatency(String metric) {
    return first.mode().equals("sample") && Percentiles.isName(metric);
  }

  private Chart chart(
      String name, String direction, Function<JmhRow, @Nullable JmhScore> metric, boolean primary) {
    JmhScore model =
        rows.stream()
            .flatMap(row -> Stream.ofNullable(metric.apply(row)))
            .findFirst()
            .orElseThrow();
    Scale scale = model.scale();
    Facet.Dimension x = facet.x();
    List<Trace> traces =
        traces(
            x == null ? barColours : lineColours,
            row ->
                Stream.ofNullable(metric.apply(row))
                    .filter(model::isComparableTo)
                    .map(score -> point(row, score.in(model.unit()), scale, primary)));
    return new Chart(
        x == null ? Chart.Kind.BARS : Chart.Kind.CURVES,
        name,
        Words.join("; ", facet.title(), direction),
        x == null
            ? Axis.linear("Samples")
            : Axis.of(x.name(), Axis.isWide(rows.stream().mapToDouble(x::number))),
        Axis.of(scale.axis(name), x != null && Axis.isWide(traces)),
        traces,
        null);
  }

  private List<Trace> traces(
      Map<String, String> colours, Function<JmhRow, Stream<Point>> pointsOf) {
    List<Trace> traces = new ArrayList<>();
    for (Map.Entry<String, List<JmhRow>> trace : facet.traces().entrySet()) {
      List<Point> points =
          trace.getValue().stream()
              .flatMap(pointsOf)
              .sorted(Comparator.comparingDouble(Point::x))
              .toList();
      if (!points.isEmpty()) {
        traces.add(
            new Trace(trace.getKey(), requireNonNull(colours.get(trace.getKey())), "", points));
      }
    }
    return traces;
  }

  private Point point(JmhRow row, JmhScore score, Scale scale, boolean primary) {
    Facet.Dimension x = facet.x();
    String samples = score.samples() == 0 ? "" : Words.count(score.samples(), "sample");
    Point point =
        x == null
            ? Point.of(0, samples, score.estimate(), scale)
            : Point.of(x.number(row), x.label(row), score.estimate(), scale);
    if (primary && x == null && score.iterations().size() <= MOST_DOTS) {
      point = point.withSamples(score.iterations().stream().mapToDouble(v -> v), scale);
    }
    return primary && score.flags().contains(JmhScore.NOISY)
        ? point.withNote(JmhScore.NOISY)
        : point;
  }

  private Chart spectrum() {
    return new Chart(
        Chart.Kind.SPECTRUM,
        "Time by percentile",
        facet.title(),
        Axis.linear("Percentile"),
        Axis.of(first.score().scale().axis("Time"), true),
        traces(lineColours, this::percentiles),
        null);
  }

  /** All but the maximum, for which an axis of nines has no place. */
  private Stream<Point> percentiles(JmhRow row) {
    JmhScore model = first.score();
    return row.secondary().entrySet().stream()
        .filter(metric -> isLatency(metric.getKey()) && metric.getValue().isComparableTo(model))
        .map(
            metric -> {
              double percentile = Percentiles.of(metric.getKey());
              Estimate time = Estimate.alone(metric.getValue().in(model.unit()).value());
              return Point.of(percentile, Numbers.percentile(percentile), time, model.scale());
            })
        .filter(point -> point.x() < 100);
  }
}
