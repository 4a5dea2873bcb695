package io.triloop.bench.cli;

import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.server.Setup;
import io.triloop.bench.soak.Soak;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "soak",
    description = {
      "Sends each runtime mixed traffic on loopback, with resets, half-closes, slow readers, trickling senders and aborts.",
      "Exits with 1 if a response was wrong, or if descriptors, threads, heap or direct memory did not return to where they began."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  triloop soak", "  triloop soak --runtime vthread,threads --duration 30s"})
final class SoakCommand implements Callable<Integer> {
  private static final Duration SHORTEST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofHours(24);

  @Spec CommandSpec spec;

  @Option(
      names = "--runtime",
      split = ",",
      paramLabel = "NAME",
      description = "Those that serve takes (default: loop, reactor and vthread).")
  List<String> runtimes = List.of("loop", "reactor", "vthread");

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "How long the traffic lasts on each runtime (default: 5 minutes).")
  Duration duration = Duration.ofMinutes(5);

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses what each client does (default: 1).")
  long seed = 1;

  @Mixin Main.Help help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (duration.compareTo(SHORTEST) < 0 || duration.compareTo(LONGEST) > 0) {
      throw new UsageException(
          "--duration must be from 1 s to 24 h, not " + Units.formatDuration(duration));
    }
    List<Setup> setups = runtimes.stream().map(Setup::named).toList();
    PrintWriter results = spec.commandLine().getOut();
    boolean passed = true;
    for (Setup setup : setups) {
      Soak.Outcome outcome = Soak.run(setup, duration, seed, spec.commandLine().getErr());
      results.println(outcome);
      results.flush();
      passed &= outcome.passed();
    }
    return passed ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
