package io.triloop.bench.cli;

import io.triloop.bench.input.UsageException;
import io.triloop.bench.program.Program;
import io.triloop.bench.trace.Trace;
import io.triloop.bench.trace.TracePage;
import io.triloop.bench.trace.TracedRun;
import io.triloop.reports.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Runs a program on the event loop, and writes a page that plays the run back.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop trace examples/Ordering.java --out ordering.html",
      "  triloop trace Server.java --time-limit 2m    time to send it some requests"
    })
final class TraceCommand implements Callable<Integer> {
  private static final int MOST_EVENTS = 200_000;

  @Spec CommandSpec spec;
  @Mixin Main.Help help;
  @Mixin RunCommand.Source source;

  @Option(
      names = "--out",
      paramLabel = "FILE.html",
      description = "The page (default: the program's name with .html, in this folder).")
  @Nullable Path out;

  @Option(names = "--force", description = "Replace the page if it exists.")
  boolean force;

  @Option(
      names = "--max-events",
      paramLabel = "N",
      description = "Cut the run after this many events (default: ${DEFAULT-VALUE}).")
  int maxEvents = 10_000;

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "Cut the run after this long (default: 30s).")
  Duration timeLimit = Duration.ofSeconds(30);

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (maxEvents < 10 || maxEvents > MOST_EVENTS) {
      throw new UsageException("--max-events must be from 10 to " + MOST_EVENTS);
    }
    if (!timeLimit.isPositive()) {
      throw new UsageException("--time-limit must be above zero");
    }
    Program program = Program.compile(source.file);
    Path page = choosePage();
    Throwable failure =
        new TracedRun(program, maxEvents, trace -> save(trace, page))
            .run(timeLimit, source.arguments);
    return failure == null ? ExitCode.OK : RunCommand.failed(spec, failure);
  }

  private Path choosePage() throws IOException {
    String name = String.valueOf(source.file.getFileName()).replaceFirst("(?i)\\.java$", "");
    Path page = out == null ? Path.of(name + ".html") : out;
    if (Files.isDirectory(page)) {
      throw new UsageException("--out " + page + " is a folder; name the page itself");
    }
    if (Files.exists(page) && Files.isSameFile(page, source.file)) {
      throw new UsageException("the page would overwrite the program; choose another --out");
    }
    if (Files.exists(page) && !force) {
      throw new UsageException(page + " exists; choose another --out, or replace it with --force");
    }
    return page;
  }

  private void save(Trace trace, Path page) {
    try {
      AtomicFiles.replace(Map.of(page, html -> html.write(TracePage.of(trace))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var err = spec.commandLine().getErr();
    trace.notices().forEach(err::println);
    err.flush();
    var results = spec.commandLine().getOut();
    results.println("Trace: " + page);
    results.flush();
  }
}
