package io.triloop.bench.cli;

import io.triloop.bench.selfcheck.Finding;
import io.triloop.bench.selfcheck.SelfCheck;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "self-check",
    description = {
      "Measures servers of known behaviour, to show whether this machine gives true figures.",
      "It takes about two minutes, and exits with 1 if a figure is off."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  triloop self-check", "  triloop self-check --out results/self-check"})
final class SelfCheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the raw results go (default: results/DATE-TIME).")
  @Nullable Path out;

  @Mixin Main.Help help;

  @Override
  public Integer call() throws IOException {
    PrintWriter progress = spec.commandLine().getErr();
    List<Finding> findings =
        SelfCheck.run(ResultFolder.choose(out, ""), progress, CompareCommand.isTerminal());
    PrintWriter results = spec.commandLine().getOut();
    findings.forEach(results::println);
    boolean passed = findings.stream().allMatch(Finding::passed);
    results.println(
        passed
            ? "The instrument reads true on this machine."
            : "Do not trust comparisons from this machine as it is. Stop other work and try again.");
    results.flush();
    return passed ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
