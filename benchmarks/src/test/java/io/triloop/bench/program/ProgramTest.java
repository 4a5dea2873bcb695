package io.triloop.bench.program;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
  @TempDir Path folder;

  private Path save(String source) throws IOException {
    return Files.writeString(folder.resolve("my program.java"), source);
  }

  private static void assertRefused(Cli run, String... texts) {
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(texts).doesNotContain("\tat ");
  }

  @Test
  void aProgramGetsItsRuntimeItsArgumentsAndFreshState() throws Exception {
    String source =
        """
        package some.where;
        class Helper { static int runs; }
        public class Named {
          public static void main(String[] args) {
            try (var runtime = io.triloop.AsyncRuntime.create()) {
              String text = runtime.name() + " " + args[0] + " " + ++Helper.runs;
              new Thread(() -> {
                java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
                System.out.print(text);
              }).start();
            }
          }
        }
        """;
    Program program = Program.compile(save("\uFEFF" + source.replace("\n", "\r\n")));
    assertThat(Output.of(program, "vthread", "é")).isEqualTo("vthread é 1");
    assertThat(Output.of(program, "loop", "b")).isEqualTo("loop b 1");
  }

  @Test
  void whatMainThrowsIsShownWithItsLine() throws IOException {
    Path file = save("class A { public static void main(String[] a) {\n int x = 1 / a.length; } }");
    Cli run = Cli.run("run", file.toString());
    assertThat(run.exit()).isOne();
    assertThat(run.err()).contains("ArithmeticException", "my program.java:2");
  }

  @Test
  void badInputGetsAMessageAndExitTwo() throws IOException {
    String file = folder.resolve("my program.java").toString();
    assertRefused(Cli.run("run", file), file + ": no such file");
    assertRefused(Cli.run("run", folder.toString()), "is not a file");
    assertRefused(Cli.run("run", file, "--runtime", "node"), "loop, reactor, vthread");
    save("class A {\n int x = \"text\"; }");
    assertRefused(Cli.run("run", file), "does not compile", "my program.java:2", "incompatible");
    assertRefused(Cli.run("trace", file), "does not compile");
    save("class A {}");
    assertRefused(Cli.run("run", file), "has no main method");
    Files.writeString(Path.of(file), "class A {}", UTF_16);
    assertRefused(Cli.run("run", file), "save it as UTF-8");
  }
}
