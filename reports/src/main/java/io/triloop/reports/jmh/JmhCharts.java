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
  private final boolean hasRuntimes;
  private final Map<String, String> colours = new HashMap<>();

  private JmhCharts(Facet facet, boolean hasRuntimes) {
    this.hasRuntimes = hasRuntimes;
    this.facet = facet;
    this.rows = facet.rows();
    this.first = rows.getFirst();
    List<String> sources = rows.stream().map(JmhRow::source).distinct().toList();

    int others = 0;
    for (Map.Entry<String, List<JmhRow>> trace : facet.traces().entrySet()) {
      JmhRow row = trace.getValue().getFirst();
      Optional<String> runtime = row.runtime();
      int nth = facet.x() == null ? sources.indexOf(row.source()) : others;
      colours.put(trace.getKey(), runtime.orElse(Palette.nth(nth, hasRuntimes)));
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
    List<Trace> traces = new ArrayList<>();
    facet
        .traces()
        .forEach(
            (label, own) -> {
              List<Point> points = new ArrayList<>();
              for (JmhRow row : own) {
                JmhScore score = metric.apply(row);
                if (score != null && score.isComparableTo(model)) {
                  Point point = point(row, score.in(model.unit()), scale, primary);
                  points.add(
                      primary && score.flags().contains(JmhScore.NOISY)
                          ? point.withNote(JmhScore.NOISY)
                          : point);
                }
              }
              points.sort(Comparator.comparingDouble(Point::x));
              if (!points.isEmpty()) {
                traces.add(new Trace(label, requireNonNull(colours.get(label)), "", points));
              }
            });
    return new Chart(
        x == null ? Chart.Kind.BARS : Chart.Kind.CURVES,
        name,
        Words.join("; ", facet.title(), direction),
        x == null
            ? Axis.linear("Samples")
            : Axis.of(x.name(), Axis.isWide(rows.stream().mapToDouble(x::number))),
        Axis.of(
            scale.axis(name),
            x != null
                && Axis.isWide(
                    traces.stream()
                        .flatMap(t -> t.points().stream())
                        .flatMap(p -> Stream.ofNullable(p.y()))
                        .mapToDouble(y -> y))),
        traces,
        null);
  }

  private Point point(JmhRow row, JmhScore score, Scale scale, boolean withDots) {
    Facet.Dimension x = facet.x();
    if (x != null) {
      return Point.of(x.number(row), x.label(row), score.estimate(), scale);
    }
    Point bar =
        Point.of(
            0,
            score.samples() == 0 ? "" : Words.count(score.samples(), "sample"),
            score.estimate(),
            scale);
    return withDots && score.iterations().size() <= MOST_DOTS
        ? bar.withSamples(score.iterations().stream().mapToDouble(v -> v), scale)
        : bar;
  }

  private Chart spectrum() {
    Scale scale = first.score().scale();
    List<Trace> traces = new ArrayList<>();

    facet
        .traces()
        .forEach(
            (label, own) -> {
              JmhRow row = own.getFirst();
              List<Point> points = new ArrayList<>();
              row.secondary()
                  .forEach(
                      (metric, score) -> {
                        if (isLatency(metric)
                            && Percentiles.of(metric) < 100
                            && score.isComparableTo(first.score())) {
                          double percentile = Percentiles.of(metric);
                          points.add(
                              Point.of(
                                  percentile,
                                  Numbers.percentile(percentile),
                                  Estimate.alone(score.in(first.score().unit()).value()),
                                  scale));
                        }
                      });
              points.sort(Comparator.comparingDouble(Point::x));
              traces.add(
                  new Trace(
                      label,
                      row.runtime().orElse(Palette.nth(traces.size(), hasRuntimes)),
                      "",
                      points));
            });
    return new Chart(
        Chart.Kind.SPECTRUM,
        "Time by percentile",
        facet.title(),
        Axis.linear("Percentile"),
        Axis.of(scale.axis("Time"), true),
        traces,
        null);
  }
}
