package io.triloop.bench.cli;

import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.jmh.UnsafeAccess;
import io.triloop.reports.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code triloop} command. Exits with 0, 1 for a failed run, or 2 for bad usage or input. */
@Command(
    name = "triloop",
    description =
        "Compares an event loop, Reactor and virtual threads running the same application.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop compare                   verdicts and a report, in about 12 minutes",
      "  triloop compare --profile smoke   figures without verdicts, in about a minute",
      "  triloop load --help               the options and examples of one command"
    },
    subcommands = {
      CompareCommand.class,
      ReportCommand.class,
      DiffCommand.class,
      JmhCommand.class,
      ServeCommand.class,
      LoadCommand.class,
      RunCommand.class,
      TraceCommand.class,
      ListCommand.class,
      SelfCheckCommand.class,
      SoakCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0 && args[0].equals("jmh") && UnsafeAccess.warns()) {
      System.exit(UnsafeAccess.relaunch(Main.class, args));
    }
    System.exit(commandLine().execute(args));
  }

  /** The whole command line, ready to {@code execute}; tests redirect its output first. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .registerConverter(Duration.class, Main::duration)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setParameterExceptionHandler((e, args) -> badUsage(e))
        .setExecutionExceptionHandler(Main::failed);
  }

  private static Duration duration(String text) {
    try {
      return Units.parseDuration(text);
    } catch (UsageException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  private static int badUsage(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String message = e.getMessage();
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String given = unmatched.getUnmatched().getFirst();
      if (given.startsWith("-")) {
        message = UsageException.unknown("option", given, options(command)).getMessage();
      } else if (command.parent() == null) {
        message = UsageException.unknown("command", given, commands(command)).getMessage();
      } else {
        message = "unexpected argument '" + given + "'; see " + command.qualifiedName() + " --help";
      }
    } else if (command.parent() == null
        && e.getCommandLine().getParseResult().originalArgs().isEmpty()) {
      e.getCommandLine().usage(e.getCommandLine().getErr());
      return ExitCode.USAGE;
    }
    return complain(e.getCommandLine(), String.valueOf(message), ExitCode.USAGE);
  }

  private static int failed(Exception e, CommandLine command, ParseResult parsed) throws Exception {
    return switch (e) {
      case UsageException usage ->
          complain(command, String.valueOf(usage.getMessage()), ExitCode.USAGE);
      case BadInputException input ->
          complain(command, String.valueOf(input.getMessage()), ExitCode.USAGE);
      case RunFailedException run ->
          complain(command, String.valueOf(run.getMessage()), ExitCode.SOFTWARE);
      case UncheckedIOException io ->
          complain(command, describe(Objects.requireNonNull(io.getCause())), ExitCode.SOFTWARE);
      case IOException io -> complain(command, describe(io), ExitCode.SOFTWARE);
      default -> throw e; // A defect of ours: picocli prints the stack trace and exits with 1.
    };
  }

  /** The message of a subclass is often a bare path, and the class is then the cause. */
  private static String describe(IOException e) {
    return e.getClass() == IOException.class ? String.valueOf(e.getMessage()) : e.toString();
  }

  private static int complain(CommandLine command, String message, int exitCode) {
    command
        .getErr()
        .println(command.getCommandSpec().qualifiedName() + ": " + message.replaceAll("\\R", " "));
    command.getErr().flush();
    return exitCode;
  }

  private static List<String> options(CommandSpec command) {
    return command.options().stream()
        .filter(option -> !option.hidden())
        .map(OptionSpec::longestName)
        .toList();
  }

  private static List<String> commands(CommandSpec root) {
    return root.subcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .filter(command -> !command.usageMessage().hidden())
        .map(CommandSpec::name)
        .toList();
  }

  /** Gives a command {@code -h} and {@code --help}: declare {@code @Mixin Main.Help help}. */
  public static final class Help {
    @Option(
        names = {"-h", "--help"},
        usageHelp = true,
        description = "Show this help and exit.")
    boolean requested;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"triloop " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
