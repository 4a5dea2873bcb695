package io.triloop.reports.diff;

import static io.triloop.reports.testing.Samples.cpu;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.result.Trial;
import io.triloop.reports.testing.Jmh;
import io.triloop.reports.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "avgt,  ns/op, 130,  2,   ns/op,  REGRESSION",
    "avgt,  ns/op, 70,   2,   ns/op,  IMPROVEMENT",
    "thrpt, ops/s, 70,   2,   ops/s,  REGRESSION",
    "thrpt, ops/s, 130,  2,   ops/s,  IMPROVEMENT",
    "ss,    ms/op, 130,  2,   ms/op,  REGRESSION",
    "sample,ms/op, 130,  2,   ms/op,  REGRESSION",
    "avgt,  ns/op, 104,  0.1, ns/op,  WITHIN_THRESHOLD",
    "avgt,  ns/op, 130,  60,  ns/op,  WITHIN_NOISE",
    "avgt,  ns/op, 0.1,  0.002, us/op, WITHIN_NOISE",
    "thrpt, ops/s, 0.05, 0.001, ops/ms, REGRESSION",
    "thrpt, ops/s, 0,    0,   ops/s,  REGRESSION",
    "avgt,  ns/op, 900,  NaN, ns/op,  NO_VERDICT",
    "avgt,  ns/op, NaN,  NaN, ns/op,  NO_VERDICT",
    "avgt,  ns/op, 900,  2,   cycles, NO_VERDICT"
  })
  void judgesAJmhScoreOf100(
      String mode, String unit, double score, double error, String newUnit, Change.Kind expected)
      throws IOException {
    Diff diff =
        jmh(Jmh.row("a.B.c", mode, 100, 2, unit), Jmh.row("a.B.c", mode, score, error, newUnit));

    assertThat(diff.changes()).extracting(Change::kind).containsExactly(expected);
    assertThat(diff.hasRegression()).isEqualTo(expected == Change.Kind.REGRESSION);
  }

  @Test
  void aNoisyBaselineDoesNotHideALargeRegression() throws IOException {
    assertThat(
            jmh(Jmh.row("a.B.c", "avgt", 100, 300, "ns/op"), Jmh.nanos("a.B.c", 1000))
                .hasRegression())
        .isTrue();
  }

  @Test
  void sampleModeIsJudgedByItsIterationsAndNotItsMillionsOfCalls() throws IOException {
    assertThat(jmh(sampled(70, 100, 130), sampled(90, 120, 150)).hasRegression()).isFalse();
  }

  @Test
  void allocationIsGatedBeyondAFractionOfAByte() throws IOException {
    assertThat(jmh(allocating(0.001), allocating(0.004)).hasRegression()).isFalse();
    assertThat(jmh(allocating(0), allocating(24)).text())
        .containsPattern("allocation .* REGRESSION");
  }

  @Test
  void noticesAnotherEnvironmentAndWhatOnlyOneFileHas() throws IOException {
    Path before =
        Jmh.write(folder.resolve("old.json"), Jmh.nanos("a.B.c", 5), Jmh.nanos("a.B.gone", 5));
    Path after =
        Jmh.write(folder.resolve("new.json"), Jmh.nanos("a.B.c", 5).put("jdkVersion", "25"));

    assertThat(Diff.of(before, after, 0.05).notices())
        .containsExactly(
            "The environments differ in JDK: 21.0.7, now 25.",
            "Only in the old result: a.B.gone (avgt).");
  }

  @Test
  void comparesCsvWithJson() throws IOException {
    Path before =
        Files.writeString(
            folder.resolve("old.csv"), Jmh.CSV_HEADER + "\na.B.c,avgt,1,10,100.0000,2.0000,ns/op");

    assertThat(
            Diff.of(before, Jmh.write(folder.resolve("new.json"), Jmh.nanos("a.B.c", 150)), 0.05)
                .markdown())
        .contains("| +50.0% |", "**REGRESSION**");
  }

  @Test
  void refusesFilesWithNothingInCommon() throws IOException {
    Path ours = folder.resolve("result.json");
    ResultFile.create(Samples.plaintext(cpu("loop", 5)), ours);

    assertThatThrownBy(() -> jmh(Jmh.nanos("a.B.c", 5), Jmh.nanos("a.B.d", 5)))
        .hasMessageContaining("no figure in common");
    assertThatThrownBy(() -> Diff.of(ours, folder.resolve("new.json"), 0.05))
        .hasMessageContaining("compare two of one kind");
  }

  @ParameterizedTest
  @CsvSource({
    "13, 13.1, 13, 0.05, REGRESSION",
    "13, 13.1, 13, 0.5, WITHIN_THRESHOLD",
    "9, 13, 17, 0.05, WITHIN_NOISE",
    "7, 7.1, 7, 0.05, IMPROVEMENT"
  })
  void judgesOurOwnResults(
      double first, double second, double third, double threshold, Change.Kind expected) {
    Diff diff =
        Diff.of(
            Samples.plaintext(cpu("loop", 10, 10.1, 9.9)),
            Samples.plaintext(cpu("loop", first, second, third)),
            threshold);

    assertThat(diff.changes()).extracting(Change::kind).containsExactly(expected);
  }

  @Test
  void aResultAgainstItselfHasNoRegressionAndNoNotice() {
    Result result = Samples.everything();

    Diff diff = Diff.of(result, result, 0);

    assertThat(diff.text()).contains("No regression");
    assertThat(diff.notices()).isEmpty();
  }

  @Test
  void aContenderThatNowAlwaysFailsIsARegression() {
    Trial crash = Trial.builder("plaintext", "loop", 1).failure("crashed", "").build();

    assertThat(
            Diff.of(Samples.plaintext(cpu("loop", 5, 5)), Samples.plaintext(List.of(crash)), 0.05)
                .hasRegression())
        .isTrue();
  }

  @Test
  void aGateThatCouldJudgeNothingSaysSo() {
    assertThat(
            Diff.of(Samples.plaintext(cpu("loop", 5)), Samples.plaintext(cpu("loop", 50)), 0.05)
                .text())
        .contains("too few rounds", "Nothing could be judged");
  }

  private static ObjectNode allocating(double bytes) {
    return Jmh.with(Jmh.nanos("a.B.c", 5), JmhRow.ALLOCATION, bytes, "B/op");
  }

  private static ObjectNode sampled(double... iterations) {
    ObjectNode row = Jmh.row("a.B.c", "sample", iterations[1], 0.01, "us/op");
    ArrayNode fork =
        row.withObjectProperty("primaryMetric").putArray("rawDataHistogram").addArray();
    Arrays.stream(iterations)
        .forEach(value -> fork.addArray().addArray().add(value).add(1_000_000));
    return row;
  }

  private Diff jmh(ObjectNode before, ObjectNode after) throws IOException {
    return Diff.of(
        Jmh.write(folder.resolve("old.json"), before),
        Jmh.write(folder.resolve("new.json"), after),
        0.05);
  }
}
