package io.triloop.bench.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every example. Its output must hold, in their order, the texts of its comments that begin
 * with {@code Prints:} or {@code Prints on RUNTIME:}.
 */
class ExamplesTest {
  private static final Pattern CLAIM = Pattern.compile("(?m)^// Prints(?: on (\\w+))?: (.+)$");

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("..", "examples"))) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void onTheLoop(Path example) throws Exception {
    check(Program.compile(example), "loop");
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("examples")
  void onTheAdapters(Path example) throws Exception {
    Program program = Program.compile(example);
    check(program, "reactor");
    check(program, "vthread");
  }

  private static void check(Program example, String runtime) throws Exception {
    List<String> claims =
        CLAIM
            .matcher(example.source())
            .results()
            .filter(claim -> claim.group(1) == null || claim.group(1).equals(runtime))
            .map(claim -> claim.group(2))
            .toList();
    String output = Output.of(example, runtime);
    assertThat(output).as(runtime).isNotBlank();
    if (!claims.isEmpty()) {
      assertThat(output).as(runtime).containsSubsequence(claims);
    }
  }
}
