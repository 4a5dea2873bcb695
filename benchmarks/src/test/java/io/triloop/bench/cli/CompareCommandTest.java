package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --runtime nodejs           | unknown runtime 'nodejs'; choose from: loop, reactor, vthread
          --scenario json            | unknown scenario 'json'; choose from: plaintext, tcp-echo
          --scenario file/huge       | unknown variant 'file/huge'; choose from: file/small
          --profile slow             | unknown profile 'slow'; choose from: smoke, quick, full
          --gc cms                   | unknown collector 'cms'; choose from: serial, parallel, g1
          --fast                     | unknown option '--fast'; choose from: --profile
          --heap 512                 | '512' needs a unit
          --cores 9999               | cores must be from 1 to this machine's
          --heap 9999GiB             | does not fit this machine
          --scenario tls --runtime loop,threads | no chosen scenario runs on threads
          --rounds 1                 | --rounds must be from 2 to 100
          --memory 1GiB              | --memory limits a container
          --container a --jdk b      | leave out --jdk
          --container a --memory 1m  | --memory must be more than the heap of 512MiB
          --jdk nowhere              | is not a working Java launcher
          --workload nowhere.yaml    | nowhere.yaml: no such file
          --resume nowhere           | no such file
          --repeat-disturbed         | needs --resume
          """)
  void badInputGetsOneLineAndLeavesNothing(String options, String message) {
    Path out = folder.resolve("out");

    Cli.run(List.of("compare", "--out", out.toString()), options.split(" ")).assertRefused(message);

    assertThat(out).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aJdkOlderThan21IsRefused() throws IOException {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho '    java.specification.version = 17' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();

    Cli.run("compare", "--jdk", folder.toString())
        .assertRefused("is Java 17; Triloop needs 21 or later");
  }

  @Test
  void theProfilesArePlannedToTakeAsLongAsTheySay() {
    assertThat(Cli.run("compare", "--profile", "smoke", "--dry-run").out())
        .containsPattern("15 trials in 1 round, about [5-7]\\d s");
    assertThat(Cli.run("compare", "--dry-run").out())
        .containsPattern("48 trials in 3 rounds, about 1[1-3] min");
  }
}
