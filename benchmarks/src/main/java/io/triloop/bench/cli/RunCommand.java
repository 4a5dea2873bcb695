package io.triloop.bench.cli;

import static java.util.Objects.requireNonNull;

import io.triloop.AsyncRuntime;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.program.Program;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Compiles and runs a single-file Java program, with Triloop on its class path.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop run examples/Ordering.java",
      "  triloop run examples/BlockedServer.java --runtime vthread",
      "  triloop run Mine.java -- --port 8080         arguments for the program"
    })
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin Main.Help help;
  @Mixin Source source;

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description = "What AsyncRuntime.create() makes: loop (the default), reactor or vthread.")
  String runtime = "loop";

  /** The program and its arguments, for the commands that take one. */
  static final class Source {
    @Parameters(index = "0", paramLabel = "FILE.java", description = "The program.")
    Path file;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Its arguments.")
    String[] arguments = {};
  }

  @Override
  public Integer call() throws InterruptedException {
    String name = runtime.toLowerCase(Locale.ROOT);
    if (!AsyncRuntime.names().contains(name)) {
      throw UsageException.unknown("runtime", runtime, AsyncRuntime.names());
    }
    try {
      Program.compile(source.file).run(name, source.arguments);
      return ExitCode.OK;
    } catch (ExecutionException e) {
      return failed(spec, requireNonNull(e.getCause()));
    }
  }

  /** Reports what a program threw, as the JVM would. */
  static int failed(CommandSpec command, Throwable error) {
    var err = command.commandLine().getErr();
    err.print("Exception in thread \"main\" ");
    error.printStackTrace(err);
    err.flush();
    return ExitCode.SOFTWARE;
  }
}
