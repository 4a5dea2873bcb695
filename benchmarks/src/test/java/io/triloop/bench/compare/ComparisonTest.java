package io.triloop.bench.compare;

import static java.time.Duration.ofMillis;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.Traffic;
import io.triloop.reports.Reports;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  private static final Profile BRIEF =
      new Profile("brief", false, true, 1, ofMillis(1), ofMillis(1), ofMillis(50), ofMillis(50), 1);

  @TempDir Path folder;

  /** Echoes single bytes on the given contenders, after a hook that may throw. */
  private record Echo(Variant variant, Consumer<TrialRun> before) implements Scenario {
    @Override
    public String name() {
      return "echo";
    }

    @Override
    public String question() {
      return "?";
    }

    @Override
    public List<Variant> variants() {
      return List.of(variant);
    }

    @Override
    public void measure(TrialRun trial) throws IOException {
      before.accept(trial);
      Scenario.super.measure(trial);
    }
  }

  @Test
  void aServerThatCrashesHangsOrRunsOutOfMemoryFailsItsOwnTrialAlone() throws IOException {
    Result result =
        run(plan(trial -> {}, "crashes", "hangs", "leaks", "sound").secret("hunter2"), null);

    Map<String, Trial> trials =
        result.trials().stream().collect(toMap(Trial::contender, identity()));
    assertThat(trials.get("crashes").failure().reason()).contains("exited with code 7");
    assertThat(trials.get("crashes").failure().log()).contains("last words, with *** in them");
    assertThat(trials.get("hangs").failure().reason()).contains("stopped answering");
    assertThat(trials.get("leaks").failure().log()).contains("OutOfMemoryError");
    Trial sound = trials.get("sound");
    assertThat(sound.counts()).as("%s", sound).isTrue();
    assertThat(sound.steps())
        .extracting(Step::kind)
        .containsExactly(Step.Kind.PEAK, Step.Kind.COMMON);
    assertThat(sound.equalSettings()).containsEntry("heap", "32 MiB").containsEntry("CPUs", "1");
    assertThat(sound.memory().liveHeapBytes()).isPositive();
    assertThat(result.run().finished()).isNotNull();
    assertThat(ProcessHandle.current().children()).noneMatch(ComparisonTest::isServer);
  }

  @Test
  void aResumedRunKeepsItsTrialsAndRunsOnlyTheRest() throws IOException {
    int[] begun = {0};
    Consumer<TrialRun> dieInSecond =
        trial -> {
          if (++begun[0] == 2) {
            throw new AssertionError("power cut");
          }
        };
    assertThatThrownBy(() -> run(plan(dieInSecond, "one", "two"), null)).hasMessage("power cut");
    Result earlier = Comparison.saved(folder);
    assertThat(earlier.trials()).hasSize(1);
    assertThat(earlier.run().finished()).isNull();

    assertThatThrownBy(() -> run(plan(dieInSecond, "one", "two").heap(64 << 20), earlier))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("cannot resume");
    Result result = run(plan(dieInSecond, "one", "two"), earlier);

    assertThat(begun[0]).isEqualTo(3);
    assertThat(result.trials()).startsWith(earlier.trials().getFirst());
    assertThat(result.trials())
        .extracting(Trial::contender)
        .containsExactlyInAnyOrder("one", "two");
  }

  @Test
  void aReopenedRunRepeatsItsDisturbedTrialsAloneAndSaysSo() throws IOException {
    Result ended = run(plan(trial -> {}, "one", "two"), null);
    Trial quiet = Trial.builder("echo", "one", 1).build();
    Trial disturbed = Trial.builder("echo", "two", 1).flag(Flags.DISTURBED).build();

    Result reopened = DisturbedTrials.reopen(withTrials(ended, quiet, disturbed));
    Result result = run(plan(trial -> {}, "one", "two"), reopened);

    assertThat(reopened.run().finished()).isNull();
    assertThat(result.trials()).hasSize(2).startsWith(quiet);
    assertThat(result.trials().getLast().contender()).isEqualTo("two");
    assertThat(result.trials().getLast().steps()).isNotEmpty();
    assertThat(result.environment().details()).containsEntry("disturbed trials repeated", "1");
    assertThatThrownBy(() -> DisturbedTrials.reopen(withTrials(ended, quiet)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("nothing to repeat");
  }

  @Test
  void aShortageOnThisMachineIsNoContendersFailure() throws IOException {
    Consumer<TrialRun> exhausted =
        trial -> {
          throw new RunFailedException("raise 'ulimit -n'");
        };

    Result result = run(plan(exhausted, "one", "two"), null);

    assertThat(result.trials()).isEmpty();
    assertThat(result.notRun()).containsExactly(new NotRun("echo", "raise 'ulimit -n'"));
  }

  @Test
  void aRunThatCannotHappenStillSaysWhyInItsReport() throws IOException {
    Reports.write(run(plan(trial -> {}, "one").prevent("needs an engine"), null), folder);

    assertThat(folder.resolve("summary.md")).content().contains("needs an engine");
  }

  @Test
  void earlierResultsAreNeverOverwritten() throws IOException {
    Path report = Files.writeString(folder.resolve("index.html"), "earlier");

    assertThatThrownBy(() -> run(plan(trial -> {}, "one"), null))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("index.html exists already");
    assertThat(report).hasContent("earlier");
    assertThat(folder.resolve("result.json")).doesNotExist();
  }

  private static Plan plan(Consumer<TrialRun> before, String... behaviours) {
    Traffic traffic = Traffic.echo(1).withConnections(1).withTimeout(Duration.ofSeconds(1));
    Scenario echo =
        new Echo(Variant.only().onlyOn(behaviours).sending(traffic).atExactly(100), before);
    return new Plan(List.of(echo), Stream.of(behaviours).map(Misbehaving::contender).toList())
        .profile(BRIEF)
        .heap(32 << 20);
  }

  private static Result withTrials(Result of, Trial... trials) {
    return new Result(
        of.run(), of.environment(), of.contenders(), of.scenarios(), List.of(trials), of.notRun());
  }

  private Result run(Plan plan, Result earlier) throws IOException {
    return new Comparison(plan, new PrintWriter(Writer.nullWriter()), false).run(folder, earlier);
  }

  private static boolean isServer(ProcessHandle child) {
    return child.info().commandLine().orElse("").contains("-XX:ActiveProcessorCount");
  }
}
