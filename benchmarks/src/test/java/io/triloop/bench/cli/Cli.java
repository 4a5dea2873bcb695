package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of running the command line in this JVM. */
public record Cli(int exit, String out, String err) {
  public static Cli run(List<String> first, String... rest) {
    return run(Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new));
  }

  public static Cli run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exit =
        Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(args);
    return new Cli(exit, out.toString(), err.toString());
  }

  /** Asserts that the input was refused with exit 2 and one line. */
  public void assertRefused(String message) {
    assertThat(err).hasLineCount(1).contains(message);
    assertThat(exit).isEqualTo(2);
  }
}
