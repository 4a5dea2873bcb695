package io.triloop.bench.cli;

import io.triloop.bench.input.UsageException;
import io.triloop.reports.diff.Diff;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description = {
      "Shows what changed between two results, Triloop's or JMH's.",
      "Exits with 1 if a figure is worse beyond both the noise and the threshold."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop diff main/result.json branch/result.json",
      "  triloop diff old.json new.json --threshold 10%% --markdown"
    })
final class DiffCommand implements Callable<Integer> {
  private static final Pattern PERCENT =
      Pattern.compile("(\\d{1,6}(?:[.,]\\d{1,2})?|\\.\\d{1,2}) ?(%?)");

  @Spec CommandSpec spec;
  @Mixin Main.Help help;

  @Parameters(index = "0", paramLabel = "OLD", description = "The baseline.")
  Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "A result of the same kind.")
  Path after;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      defaultValue = "5%",
      description = "How much worse a figure may get (default: 5%%).")
  String threshold;

  @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
  boolean markdown;

  @Override
  public Integer call() throws IOException {
    Diff diff = Diff.of(before, after, thresholdShare());
    PrintWriter out = spec.commandLine().getOut();
    out.print(markdown ? diff.markdown() : diff.text());
    out.flush();
    return diff.hasRegression() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private double thresholdShare() {
    Matcher written = PERCENT.matcher(threshold.strip());
    if (!written.matches()) {
      throw new UsageException(
          "--threshold '" + threshold + "' is not a percentage such as 5% or 2.5%");
    }
    double percent = Double.parseDouble(written.group(1).replace(',', '.'));
    if (percent > 0 && percent < 1 && written.group(2).isEmpty()) {
      throw new UsageException(
          "--threshold "
              + threshold
              + " may be a share or a percentage; write it with %, as in 5%");
    }
    return percent / 100;
  }
}
