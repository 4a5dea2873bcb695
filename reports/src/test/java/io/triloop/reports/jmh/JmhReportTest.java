package io.triloop.reports.jmh;

import static io.triloop.reports.testing.Jmh.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Chart;
import io.triloop.reports.render.Markdown;
import io.triloop.reports.testing.Jmh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmhReportTest {
  @TempDir Path folder;

  private final List<JmhRow> rows = new ArrayList<>();

  @Test
  void aNumericParameterBecomesCurvesInEachRuntimesColour() throws IOException {
    List<ObjectNode> all = new ArrayList<>();
    for (String runtime : List.of("vthread", "loop")) {
      for (int size : List.of(1000, 10, 100_000)) {
        all.add(
            Jmh.with(
                nanos("a.Timers.set", 50, "runtime", runtime, "size", "" + size),
                "gc.alloc.rate.norm",
                48,
                "B/op"));
      }
    }
    add("r.json", all.toArray(ObjectNode[]::new));

    assertThat(charts()).extracting(Chart::title).containsExactly("Average time", "Allocation");
    Chart chart = charts().getFirst();
    assertThat(chart.x()).isEqualTo(Chart.Axis.of("size", true));
    assertThat(chart.traces()).extracting(Chart.Trace::colour).containsExactly("vthread", "loop");
    assertThat(chart.traces().getFirst().points())
        .extracting(Chart.Point::x)
        .containsExactly(10.0, 1000.0, 100_000.0);
  }

  @Test
  void filesWithDifferentUnitsShareAChart() throws IOException {
    add("old.json", Jmh.row("a.B.c", "thrpt", 2, 0.1, "ops/ms"));
    add("new.json", Jmh.row("a.B.c", "thrpt", 3000, 100, "ops/s"));

    assertThat(charts().getFirst().traces())
        .extracting(trace -> trace.name() + " " + trace.points().getFirst().text())
        .containsExactly("old.json 2.00 ops/ms", "new.json 3.00 ops/ms");
    assertThat(summary()).contains("new.json is fastest", "1.50× slower");
  }

  @ParameterizedTest
  @CsvSource({"thrpt, ops/s, high", "avgt, s/op, low", "sample, s/op, low", "ss, s/op, low"})
  void higherIsBetterInThroughputModeAlone(String mode, String unit, String fastest)
      throws IOException {
    add("r.json", Jmh.row("a.B.low", mode, 1, 0.1, unit), Jmh.row("a.B.high", mode, 2, 0.1, unit));

    assertThat(summary()).contains(fastest + " is fastest.");
  }

  @Test
  void claimsNoLeadThatTheIntervalsDoNotBearOut() throws IOException {
    add(
        "r.json",
        nanos("a.B.x", 100, "n", "1"),
        nanos("a.B.y", 200, "n", "1"),
        nanos("a.B.x", 100, "n", "2"),
        nanos("a.B.y", 103, "n", "2"),
        Jmh.row("a.B.x", "avgt", 1, Double.NaN, "ns/op"),
        Jmh.row("a.B.y", "avgt", 9, Double.NaN, "ns/op"));

    assertThat(summary())
        .contains(
            "x is fastest in 1 of 3 cases. No clear lead in 2 of 3 cases",
            "| 2.00× slower",
            "≈ 1.03× slower",
            "≈ 9.00× slower",
            "For 2 of 6 results JMH gave no interval");
  }

  @Test
  void everyRowIsInOneChartHoweverManyThereAre() throws IOException {
    add(
        "r.json",
        IntStream.range(0, 600)
            .mapToObj(
                i -> nanos("a.B.m" + i % 20, 1 + i, "kind", "k" + i / 20 % 6, "size", "" + i / 120))
            .toArray(ObjectNode[]::new));

    assertThat(charts())
        .allSatisfy(chart -> assertThat(chart.traces()).hasSizeLessThanOrEqualTo(8));
    assertThat(
            charts().stream()
                .flatMap(chart -> chart.traces().stream())
                .flatMap(trace -> trace.points().stream())
                .map(Chart.Point::y))
        .hasSize(600)
        .doesNotHaveDuplicates();
  }

  private void add(String name, ObjectNode... some) throws IOException {
    rows.addAll(JmhFile.read(Jmh.write(folder.resolve(name), some), name));
  }

  private String summary() {
    return Markdown.of(JmhReport.of(rows));
  }

  private List<Chart> charts() {
    return JmhReport.of(rows).sections().stream()
        .flatMap(section -> section.blocks().stream())
        .flatMap(
            block ->
                block instanceof Block.Charts charts ? charts.cards().stream() : Stream.empty())
        .flatMap(List::stream)
        .toList();
  }
}
