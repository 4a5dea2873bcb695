package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.process.ChildProcess;
import io.triloop.process.ProcessResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a POSIX shell")
class ProcessContractTest extends Contract {
  @TempDir Path dir;

  private ChildProcess shell(String script) {
    return runtime.processes().spawn("sh", "-c", script).await();
  }

  /** An orphan that nobody reaps stays in the process table, but has no program. */
  private static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(found -> found.info().command()).isPresent();
  }

  @Test
  void runGivesBothOutputsAndTheExitCode() throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh", "-c", "printf %s \"$1$WORD\"; pwd -P >&2; cat; exit 3", "-", "$x; ");
    builder.directory(dir.toFile()).environment().put("WORD", "hi");
    assertThat(runtime.processes().run(builder, 1000, AbortSignal.NEVER).await())
        .isEqualTo(new ProcessResult(3, Bytes.of("$x; hi"), Bytes.of(dir.toRealPath() + "\n")));
  }

  @Test
  void theBlockingFormWorksInsideACallback() {
    assertThat(inRoot(() -> Promise.resolve(runtime.processes().runSync("echo", "hi"))).stdout())
        .isEqualTo(Bytes.of("hi\n"));
  }

  @Test
  void muchDataGoesBothWaysAtOnce() {
    ChildProcess cat = runtime.processes().spawn("cat").await();
    Bytes data = IoFixtures.noise(2 << 20);
    Promise<Void> sent = runtime.streams().from(data).pipe(cat.stdin());
    assertThat(IoFixtures.all(runtime, cat.stdout()).await()).isEqualTo(data);
    sent.await();
    assertThat(cat.exited().await()).isZero();
  }

  @Test
  void afterTheExitOutputCanBeReadButInputIsRefused() {
    ChildProcess child = shell("echo bye");
    child.exited().await();
    assertThat(IoFixtures.all(runtime, child.stdout()).await().text()).isEqualTo("bye\n");
    assertRejects(child.stdin().write(Bytes.of("x")), "EPIPE");
    assertThat(child.kill()).isFalse();
  }

  @Test
  void killAsksAndKillForciblyDoesNot() {
    ChildProcess child = shell("trap 'echo no' TERM; echo ready; while :; do sleep 0.01; done");
    assertThat(child.stdout().readSync().text()).isEqualTo("ready\n");
    assertThat(child.kill()).isTrue();
    assertThat(child.stdout().readSync().text()).isEqualTo("no\n");
    assertThat(child.killForcibly()).isTrue();
    assertThat(child.exited().await()).isEqualTo(128 + 9);
  }

  @Test
  void aProgramThatCannotRunIsNamedAndLeaksNothing() throws Exception {
    long before = IoFixtures.descriptors("pipe:");
    String missing = dir.resolve("missing").toString();
    assertThat(assertRejects(runtime.processes().spawn(missing), "ENOENT"))
        .hasMessageContaining(missing);
    assertRejects(
        runtime.processes().run(Files.createFile(dir.resolve("text")).toString()), "EACCES");
    ProcessBuilder lost = new ProcessBuilder("true").directory(dir.resolve("missing").toFile());
    assertThat(assertRejects(runtime.processes().spawn(lost), "ENOENT"))
        .hasMessageContaining(missing);
    shell("true").exited().await();
    eventually("the pipes are closed", () -> IoFixtures.descriptors("pipe:") <= before);
  }

  @Test
  void endlessOutputMeetsTheLimit() {
    assertRejects(
        runtime.processes().run(new ProcessBuilder("yes"), 100_000, AbortSignal.NEVER),
        "ERR_BUFFER_TOO_LARGE");
    eventually("nothing is left", () -> runtime.activeResources().await().isEmpty());
  }

  @Test
  void anAbortKillsTheChild() {
    AbortController stop = new AbortController();
    ChildProcess child =
        runtime.processes().spawn(new ProcessBuilder("sleep", "60"), stop.signal()).await();
    Promise<Bytes> output = child.stdout().read();
    stop.abort();
    assertRejects(output, "ABORT_ERR");
    assertRejects(child.exited(), "ABORT_ERR");
    assertThat(isRunning(child.pid())).isFalse();
  }

  @Test
  void silentChildrenDoNotStarveThePool() {
    recreate(RuntimeOptions.DEFAULTS.withPoolSize(1));
    List<ChildProcess> cats = Stream.generate(() -> shell("cat")).limit(6).toList();
    List<Promise<Bytes>> outputs = cats.stream().map(cat -> cat.stdout().read()).toList();
    runtime.fs().writeFile(dir.resolve("file"), Bytes.EMPTY).await();
    cats.forEach(cat -> cat.stdin().writeSync(Bytes.of("x")));
    assertThat(Promise.all(outputs).await()).containsOnly(Bytes.of("x"));
  }

  @Test
  void aRunWaitsForAChildUnlessItIsUnreferenced() {
    AtomicInteger code = new AtomicInteger();
    ChildProcess lingering = shell("exec sleep 60").unref();
    runtime.run(
        () ->
            runtime
                .processes()
                .spawn("sh", "-c", "sleep 0.02; exit 7")
                .thenCompose(ChildProcess::exited)
                .thenAccept(code::set));
    assertThat(code).hasValue(7);
    assertThat(isRunning(lingering.pid())).isTrue();
  }

  @Test
  void closingTheRuntimeLeavesNoChildGrandchildOrThread() {
    ChildProcess child = shell("sleep 60 & echo $!; wait");
    long grandchild = Long.parseLong(child.stdout().readSync().text().trim());
    Promise<Bytes> output = child.stdout().read();
    assertRejects(child.stdout().read(), "ERR_READ_PENDING");
    output.whenSettled((unused, error) -> {});
    runtime.close();
    assertThat(isRunning(child.pid())).isFalse();
    assertRejects(output, "ERR_RUNTIME_CLOSED");
    assertRejects(child.exited(), "ERR_RUNTIME_CLOSED");
    eventually("the grandchild is dead", () -> !isRunning(grandchild));
    eventually(
        "the threads have ended",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("triloop-pipe")));
  }
}
