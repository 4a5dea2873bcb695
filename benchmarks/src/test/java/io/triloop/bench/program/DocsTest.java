package io.triloop.bench.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.triloop.AsyncRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the docs hold only programs that run, and links that lead somewhere. */
class DocsTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");
  private static final Pattern CLASS_NAME = Pattern.compile("public (?:final )?class (\\w+)");
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:|#)([^)#\\s]+)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("..", "docs"))) {
      return Stream.concat(Stream.of(Path.of("..", "README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  private static List<String> find(Pattern pattern, Path page) throws IOException {
    Stream<MatchResult> found = pattern.matcher(Files.readString(page)).results();
    return found.map(match -> match.group(1)).toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyProgramRunsOnEveryRuntime(Path page) throws IOException {
    for (String source : find(JAVA_BLOCK, page)) {
      Matcher name = CLASS_NAME.matcher(source);
      assertThat(name.find()).as("a whole program in %s", page).isTrue();
      Program program = Program.compile(name.group(1) + ".java", source);
      for (String runtime : AsyncRuntime.names()) {
        assertThatCode(() -> Output.of(program, runtime))
            .as("%s of %s on %s", name.group(1), page, runtime)
            .doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFile(Path page) throws IOException {
    for (String link : find(LOCAL_LINK, page)) {
      assertThat(page.resolveSibling(link)).exists();
    }
  }
}
