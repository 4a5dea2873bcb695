package io.triloop.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceCommandTest {
  @TempDir Path folder;

  @Test
  void anIdleProgramIsCutAtTheTimeLimit() throws IOException {
    Traced traced = Traced.run(folder, "timers.sleep(Duration.ofHours(1));", "--time-limit", "1s");
    assertThat(traced.command().exit()).isZero();
    assertThat(traced.page()).content().contains("cut after 1.0 s").doesNotContain("" + folder);
  }

  @Test
  void aProgramThatFailsStillGetsItsPage() throws IOException {
    Traced traced = Traced.run(folder, "timers.setImmediate(() -> Integer.parseInt(\"x\"));");
    assertThat(traced.command().exit()).isOne();
    assertThat(traced.page()).content().contains("failed: java.lang.NumberFormatException");
  }

  @Test
  void anEarlierPageIsKeptUnlessForced() throws IOException {
    Path page = Files.writeString(folder.resolve("sample.html"), "earlier");
    assertThat(Traced.run(folder, "").command().exit()).isEqualTo(2);
    assertThat(page).hasContent("earlier");
    assertThat(Traced.run(folder, "", "--force").command().exit()).isZero();
    assertThat(page).content().contains("Sample.java");
  }

  @Test
  void aProgramWithoutALoopIsToldSo() throws IOException {
    Path file =
        Files.writeString(folder.resolve("A.java"), "class A { static void main(String[] a) {} }");
    Cli run = Cli.run("trace", "" + file, "--out", "" + folder.resolve("a.html"));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("started no event loop");
    assertThat(folder.resolve("a.html")).doesNotExist();
  }
}
