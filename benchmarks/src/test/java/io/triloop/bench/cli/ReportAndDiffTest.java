package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportAndDiffTest {
  @TempDir Path folder;

  @Test
  void reportWritesThreeFilesAndReplacesThemOnlyWhenForced() throws IOException {
    String site = folder.resolve("site").toString();
    Path summary = folder.resolve("site/summary.md");

    Cli first = Cli.run("report", scoring(100), "--out", site);
    assertThat(first.exit()).isZero();
    assertThat(first.out()).contains("index.html", "summary.md", "results.csv");

    Cli second = Cli.run("report", scoring(200), "--out", site);
    assertThat(second.exit()).isEqualTo(2);
    assertThat(second.err()).contains("--force");
    assertThat(summary).content().contains("100 ns/op");

    assertThat(Cli.run("report", scoring(200), "--out", site, "--force").exit()).isZero();
    assertThat(summary).content().contains("200 ns/op");
  }

  @Test
  void reportNeverOverwritesItsInput() throws IOException {
    Path input = Files.move(Path.of(scoring(100)), folder.resolve("results.csv"));

    Cli run = Cli.run("report", input.toString(), "--out", folder.toString(), "--force");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("would overwrite its input");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"format": "triloop-result", "version": 99} | is newer than this Triloop reads
          {"format": "triloop-result", "vers          | cut off
          {"name": "a-package"}                       | neither a JMH result
          <html>                                      | neither a Triloop result
          """)
  void aBadFileGetsOneLineAndExit2AndNothingIsWritten(String text, String message)
      throws IOException {
    String bad = Files.writeString(folder.resolve("bad.json"), text).toString();
    Path site = folder.resolve("site");

    for (Cli run :
        List.of(
            Cli.run("report", scoring(100), bad, "--out", site.toString()),
            Cli.run("diff", scoring(100), bad))) {
      assertThat(run.exit()).isEqualTo(2);
      assertThat(run.err()).contains(bad, message).hasLineCount(1);
    }
    assertThat(site).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "120, 5%, 1",
    "120, 10, 1",
    "120, 25%, 0",
    "101, 0, 0",
    "50, 5%, 0",
    "120, 0.05, 2",
    "120, much, 2"
  })
  void diffExitsWith1OnlyBeyondBothTheNoiseAndTheThreshold(int score, String threshold, int exit)
      throws IOException {
    assertThat(Cli.run("diff", scoring(100), scoring(score), "--threshold", threshold).exit())
        .isEqualTo(exit);
  }

  private String scoring(int nanos) throws IOException {
    String csv =
        "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\na.B.c,avgt,1,10,"
            + nanos
            + ",2,ns/op\n";
    return Files.writeString(folder.resolve(nanos + ".csv"), csv).toString();
  }
}
