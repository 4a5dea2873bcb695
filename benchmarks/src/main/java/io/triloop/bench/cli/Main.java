package io.triloop.bench.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code triloop} command. */
@Command(
    name = "triloop",
    mixinStandardHelpOptions = true,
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

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}
