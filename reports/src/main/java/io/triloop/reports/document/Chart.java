package io.triloop.reports.document;

import io.triloop.reports.stats.Estimate;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chart as data. The page's script draws it, and builds its table and tooltips from the texts.
 *
 * @param x for bars, only the name of what they stand for
 * @param y for bars, the axis of their length
 * @param target a line across the chart
 */
public record Chart(
    Kind kind,
    String title,
    String subtitle,
    Axis x,
    Axis y,
    List<Trace> traces,
    @Nullable Target target) {

  /** How the traces are drawn. */
  public enum Kind {
    /** A bar from zero for each trace, which has one point. */
    BARS,
    /** Bars in groups, where the x of each one's point is the number of its group. */
    GROUPS,
    /** A line for each trace, with a mark and an interval at each point. */
    CURVES,
    /** Curves whose x is a percentile from 0 to 100, on an axis that stretches the tail. */
    SPECTRUM,
    /** Curves with many points, so with no marks. */
    TIMELINE,
    /** A tile for each trace, whose one point gives its column and row, counted from 0. */
    MAP
  }

  /**
   * An axis.
   *
   * @param log whether it starts out logarithmic
   * @param categories the names of a map's columns or rows, or of the groups of bars
   */
  public record Axis(String name, boolean log, List<String> categories) {
    private static final double WIDE_SPAN = 50;

    /** Whether values span so much that only a logarithmic axis shows the small ones. */
    public static boolean isWide(DoubleStream values) {
      DoubleSummaryStatistics range = values.summaryStatistics();
      return range.getMin() > 0 && range.getMax() > WIDE_SPAN * range.getMin();
    }

    /** The same of the points' y. */
    public static boolean isWide(List<Trace> traces) {
      return isWide(
          traces.stream()
              .flatMap(trace -> trace.points().stream())
              .flatMap(point -> Stream.ofNullable(point.y()))
              .mapToDouble(y -> y));
    }

    public static Axis linear(String name) {
      return new Axis(name, false, List.of());
    }

    public static Axis of(String name, boolean log) {
      return new Axis(name, log, List.of());
    }
  }

  /** A value of y to hold the curves against. */
  public record Target(double y, String label) {}

  /**
   * A bar, a line or a tile.
   *
   * @param colour the name of a {@link Palette} colour
   * @param href where its raw data is; may be empty
   */
  public record Trace(String name, String colour, String href, List<Point> points) {}

  /**
   * One figure. Its numbers are in the units of the axes, and null where they are unknown.
   *
   * @param samples the single measurements behind it, drawn as dots
   * @param at x in words
   * @param text y in words
   * @param interval in words
   * @param note what qualifies it
   */
  public record Point(
      double x,
      @Nullable Double y,
      @Nullable Double low,
      @Nullable Double high,
      List<Double> samples,
      String at,
      String text,
      String interval,
      String note) {

    /** A point for an estimate, drawn and worded in a scale. */
    public static Point of(double x, String at, Estimate y, Scale scale) {
      Estimate drawn = y.map(scale::convert);
      return new Point(
          x,
          finite(drawn.value()),
          finite(drawn.low()),
          finite(drawn.high()),
          List.of(),
          at,
          scale.text(y.value()),
          scale.interval(y),
          "");
    }

    private static @Nullable Double finite(double value) {
      return Double.isFinite(value) ? value : null;
    }

    public Point withSamples(DoubleStream values, Scale scale) {
      List<Double> dots = values.filter(Double::isFinite).map(scale::convert).boxed().toList();
      return new Point(x, y, low, high, dots, at, text, interval, note);
    }

    /** This point with the words of a figure's cell: its text, its interval and its flags. */
    public Point worded(Cell figure) {
      return new Point(
          x,
          y,
          low,
          high,
          samples,
          at,
          figure.text(),
          figure.detail(),
          String.join(", ", figure.flags()));
    }

    public Point withNote(String value) {
      return new Point(x, y, low, high, samples, at, text, interval, value);
    }
  }
}
