package io.triloop.bench.cli;

import io.triloop.bench.jmh.JmhRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(
    name = "jmh",
    description = {
      "Runs the JMH suites, and writes jmh.json and a report.",
      "Any other argument is JMH's own: -h lists them. Allocation is always recorded."
    },
    customSynopsis = "triloop jmh [--out=DIR] [JMH's arguments]",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop jmh                                  every suite, in under 10 minutes",
      "  triloop jmh -lp                              the benchmarks and their parameters",
      "  triloop jmh TimerChurn -p runtime=loop,netty",
      "  triloop jmh Promise -f 3 -w 1s -r 1s         longer, for narrower intervals"
    })
final class JmhCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--help", usageHelp = true, description = "Show this help and exit.")
  boolean help;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the results and the report go (default: results/jmh-DATE-TIME).")
  @Nullable Path out;

  @Unmatched List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    JmhRun jmh = new JmhRun(arguments);
    if (!jmh.answerQuery()) {
      Path folder = ResultFolder.choose(out, "jmh-");
      jmh.run(folder);
      spec.commandLine().getOut().println("Report: " + folder.resolve("index.html"));
    }
    return ExitCode.OK;
  }
}
