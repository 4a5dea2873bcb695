package io.triloop.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.compare.Comparison;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;

/** Runs {@code compare} as a process of its own, and ends it early. */
@Tag("slow")
@Timeout(180)
class InterruptionTest {
  private static final String IMAGE = "TRILOOP_TEST_JDK_IMAGE";

  @TempDir Path folder;
  private Process compare;

  @AfterEach
  void stop() {
    compare.destroyForcibly();
  }

  @Test
  void aSignalLeavesNoServerAndTheRunCanBeResumed() throws Exception {
    start();
    await(() -> saved() == 1 && !servers().isEmpty());
    List<ProcessHandle> servers = servers();

    compare.destroy();

    assertThat(compare.waitFor(60, SECONDS)).isTrue();
    assertThat(servers).noneMatch(ProcessHandle::isAlive);
    assertThat(folder.resolve("log")).content().contains("To go on: triloop compare --resume");
    assertThat(folder.resolve("tmp")).isDirectoryNotContaining("glob:**/triloop-*");
    Trial first = Comparison.saved(out()).trials().getFirst();

    Cli resumed = Cli.run("compare", "--resume", out().toString());

    assertThat(resumed.exit()).as(resumed.err()).isZero();
    assertThat(Comparison.saved(out()).trials()).hasSize(2).startsWith(first);
    assertThat(resumed.out()).contains("CPU per request", "index.html");
    Cli.run("compare", "--resume", out().toString()).assertRefused("is finished");
  }

  @Test
  void aKillLeavesNoServer() throws Exception {
    start();
    await(() -> !servers().isEmpty());
    List<ProcessHandle> servers = servers();

    compare.destroyForcibly();

    // An orphan that nobody reaps counts as alive, but has no command any more.
    await(() -> servers.stream().noneMatch(InterruptionTest::isServer));
    assertThat(Comparison.saved(out()).run().finished()).isNull();
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = IMAGE,
      matches = ".+",
      disabledReason = "needs an engine, and a JDK image in " + IMAGE)
  void serversRunInLimitedContainersAndAKillLeavesNone() throws Exception {
    var engine = DockerClientFactory.instance().client();
    var containers =
        engine
            .listContainersCmd()
            .withAncestorFilter(List.of(System.getenv(IMAGE)))
            .withShowAll(true);
    start("--container", System.getenv(IMAGE), "--memory", "400MiB");
    await(
        () ->
            saved() == 1
                && containers.exec().stream().anyMatch(one -> one.getState().equals("running")));
    var limits =
        engine.inspectContainerCmd(containers.exec().getFirst().getId()).exec().getHostConfig();

    compare.destroyForcibly();

    await(() -> containers.exec().isEmpty());
    assertThat(limits.getMemory()).isEqualTo(400 << 20);
    assertThat(limits.getNanoCPUs()).isEqualTo(1_000_000_000);
    Result result = Comparison.saved(out());
    assertThat(result.environment().details())
        .containsEntry("container image", System.getenv(IMAGE));
    assertThat(result.trials().getFirst().counts()).as("%s", result.trials()).isTrue();
    assertThat(result.trials().getFirst().memory().rssBytes()).isBetween(64L << 20, 400L << 20);
  }

  private void start(String... more) throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Launch launch =
        Launch.java(Jdk.current().java(), Main.class.getName(), folder)
            .plusJvmOptions(List.of("-Djava.io.tmpdir=" + temporary))
            .plusArguments(
                List.of(
                    "compare",
                    "--profile",
                    "smoke",
                    "--scenario",
                    "plaintext",
                    "--runtime",
                    "loop,vthread"))
            .plusArguments(List.of("--heap", "64MiB", "--out", out().toString()))
            .plusArguments(List.of(more));
    compare =
        new ProcessBuilder(launch.command())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
  }

  private Path out() {
    return folder.resolve("out");
  }

  private int saved() throws IOException {
    assertThat(compare.isAlive()).as(Files.readString(folder.resolve("log"), UTF_8)).isTrue();
    return Files.exists(out().resolve("result.json")) ? Comparison.saved(out()).trials().size() : 0;
  }

  private List<ProcessHandle> servers() {
    return compare.children().filter(InterruptionTest::isServer).toList();
  }

  private static boolean isServer(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("-XX:ActiveProcessorCount");
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(100);
    }
  }
}
