package io.triloop.bench.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** The outcome of running the command line in this JVM. */
public record Cli(int exit, String out, String err) {
  public static Cli run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exit =
        Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(args);
    return new Cli(exit, out.toString(), err.toString());
  }
}
