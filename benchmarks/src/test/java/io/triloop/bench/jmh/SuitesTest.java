package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

class SuitesTest {
  /** What a fork spends beside its iterations: starting, setting up, and overrunning. */
  private static final long FORK_MILLIS = 900;

  private static final OutputFormat SILENT =
      OutputFormatFactory.createFormatInstance(
          new PrintStream(OutputStream.nullOutputStream()), VerboseMode.SILENT);

  private final Collection<BenchmarkListEntry> benchmarks =
      BenchmarkList.defaultList().getAll(SILENT, List.of());

  private static Map<String, String[]> parameters(BenchmarkListEntry benchmark) {
    return benchmark.getParams().orElse(Map.of());
  }

  @Test
  void theBuildFindsTheBenchmarks() {
    assertThat(benchmarks)
        .extracting(BenchmarkListEntry::getUsername)
        .contains(PromiseChain.class.getName() + ".then");
  }

  @Test
  void theDefaultSetIsPlannedToTakeUnderTenMinutes() {
    long millis = 0;
    for (BenchmarkListEntry each : benchmarks) {
      long forks = each.getForks().get();
      for (String[] values : parameters(each).values()) {
        forks *= values.length;
      }
      long warmUp =
          each.getWarmupIterations().get() * each.getWarmupTime().get().convertTo(MILLISECONDS);
      long measured =
          each.getMeasurementIterations().get()
              * each.getMeasurementTime().get().convertTo(MILLISECONDS);
      millis += forks * (FORK_MILLIS + warmUp + measured);
    }
    assertThat(millis).isLessThan(600_000);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> everyBenchmarkRunsOnEveryRuntime() {
    return benchmarks.stream()
        .map(each -> DynamicTest.dynamicTest(each.getUsername(), () -> runOnce(each)));
  }

  private static void runOnce(BenchmarkListEntry benchmark) throws RunnerException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmark.getUsername()) + "$")
            .mode(Mode.SingleShotTime)
            .forks(0)
            .warmupIterations(0)
            .measurementIterations(1)
            .shouldFailOnError(true);
    parameters(benchmark)
        .forEach(
            (name, values) -> {
              if (values[0].matches("\\d+")) {
                options.param(
                    name,
                    Arrays.stream(values).min(Comparator.comparing(Long::valueOf)).orElseThrow());
              }
            });
    assertThat(new Runner(options.build(), SILENT).run())
        .isNotEmpty()
        .allMatch(result -> result.getPrimaryResult().getScore() > 0);
  }
}
