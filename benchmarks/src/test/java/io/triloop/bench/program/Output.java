package io.triloop.bench.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.ExecutionException;

/** What a program prints. */
public final class Output {
  private Output() {}

  /** Runs {@code program} on a runtime, and returns its standard output. */
  public static String of(Program program, String runtime, String... arguments)
      throws ExecutionException, InterruptedException {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      program.run(runtime, arguments);
    } finally {
      System.setOut(console);
    }
    return printed.toString(UTF_8);
  }
}
