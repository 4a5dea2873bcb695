package io.triloop.bench.trace;

import io.triloop.bench.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Traces a few lines of a program through the command line. They begin on line 3. */
record Traced(Cli command, Path page) {
  static Traced run(Path folder, String body, String... options) throws IOException {
    String source =
        """
        import io.triloop.*; import java.time.*; class Sample { public static void main(String[] a) {
        try (var runtime = AsyncRuntime.create()) { var timers = runtime.timers(); runtime.run(() -> {
        %s
        }); } } }
        """
            .formatted(body.strip());
    Path file = Files.writeString(folder.resolve("Sample.java"), source);
    Path page = folder.resolve("sample.html");
    List<String> arguments = new ArrayList<>(List.of("trace", "" + file, "--out", "" + page));
    arguments.addAll(List.of(options));
    return new Traced(Cli.run(arguments.toArray(String[]::new)), page);
  }
}
