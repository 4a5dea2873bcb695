package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmhCommandTest {
  @TempDir Path folder;

  private Cli jmh(String... arguments) {
    List<String> all = new ArrayList<>(List.of("jmh", "--out", folder.toString()));
    all.addAll(List.of("-f 0 -wi 0 -i 1 -r 10ms -v SILENT".split(" ", -1)));
    all.addAll(List.of(arguments));
    return Cli.run(all.toArray(String[]::new));
  }

  @Test
  void aRunRecordsAllocationEndsInAReportAndIsNeverOverwritten() throws IOException {
    Cli first = jmh("NextTickChain", "-p", "runtime=loop");
    assertThat(first.exit()).as(first.err()).isZero();
    String results = Files.readString(folder.resolve("jmh.json"));
    assertThat(results).contains("gc.alloc.rate.norm").doesNotContain("netty");
    assertThat(folder.resolve("index.html")).content().contains("NextTickChain");

    Cli second = jmh("NextTickChain");
    assertThat(second.exit()).isEqualTo(2);
    assertThat(second.err()).contains("jmh.json exists");
    assertThat(folder.resolve("jmh.json")).hasContent(results);
  }

  @Test
  void jmhsOwnResultFileIsNotOverwrittenEither() throws IOException {
    Path earlier = Files.writeString(folder.resolve("mine.csv"), "kept");
    assertThat(jmh("-rf", "csv", "-rff", earlier.toString()).exit()).isEqualTo(2);
    assertThat(earlier).hasContent("kept");
  }

  @Test
  void aFailingBenchmarkFailsTheRun() {
    assertThat(jmh("PromiseChain", "-p", "runtime=loop", "-p", "length=7").exit()).isOne();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void badArgumentsGetOneLine() {
    for (String argument : List.of("--nonsense", "NoSuchSuite", "Timer[")) {
      Cli refused = jmh(argument);
      assertThat(refused.exit()).isEqualTo(2);
      assertThat(refused.err()).contains(argument.replace("-", "")).hasLineCount(1);
    }
  }
}
