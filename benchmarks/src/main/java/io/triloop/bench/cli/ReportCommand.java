package io.triloop.bench.cli;

import io.triloop.bench.input.UsageException;
import io.triloop.reports.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Writes index.html, summary.md and results.csv from Triloop's or JMH's results.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop report result.json --out site",
      "  triloop report jdk21.json jdk25.csv --out site   several JMH files in the same charts"
    })
final class ReportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin Main.Help help;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A result.json, or what JMH wrote with -rf json, csv or scsv.")
  List<Path> files;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the report.")
  Path out;

  @Option(names = "--force", description = "Replace a report that is in the folder already.")
  boolean force;

  @Override
  public Integer call() throws IOException {
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw new UsageException("--out " + out + " is a file, not a folder");
    }
    for (String name : Reports.FILES) {
      checkReplaceable(out.resolve(name));
    }
    Reports.write(files, out);
    Reports.FILES.forEach(name -> spec.commandLine().getOut().println(out.resolve(name)));
    return ExitCode.OK;
  }

  private void checkReplaceable(Path target) throws IOException {
    if (!Files.exists(target)) {
      return;
    }
    for (Path file : files) {
      if (Files.exists(file) && Files.isSameFile(file, target)) {
        throw new UsageException(
            "the report would overwrite its input " + file + "; choose another --out");
      }
    }
    if (!force) {
      throw new UsageException(
          target + " exists; choose another --out, or replace it with --force");
    }
  }
}
