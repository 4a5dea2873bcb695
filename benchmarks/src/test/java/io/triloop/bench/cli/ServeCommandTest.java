package io.triloop.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServeCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"loop", "reactor", "vthread"})
  void portInUseIsNamed(String runtime) throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      Cli cli = Cli.run("serve", "--runtime", runtime, "--port", port);
      assertThat(cli.exit()).isEqualTo(2);
      assertThat(cli.err()).hasLineCount(1).contains("already in use", port);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--runtime=fiber | choose from: loop, reactor, vthread",
        "--port=70000 | --port must be from 0 to 65535",
        "--pool=0 | --pool must be from 1",
        "--files=no-such-folder | no-such-folder",
        "--cert=no-such.pem | no-such.pem",
        "--key=key.pem | --key needs --cert"
      })
  void badOptionGetsOneLine(String option, String message) {
    Cli cli = Cli.run("serve", option);
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).hasLineCount(1).contains(message);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"loop", "reactor", "vthread"})
  void servesUntilASignalAndThenEndsInSilence(String runtime, @TempDir Path scratch)
      throws Exception {
    Launch launch =
        Launch.java(Jdk.current().java(), Main.class.getName(), scratch)
            .plusArguments(List.of("serve", "--runtime", runtime, "--port", "0"));
    Process process = new ProcessBuilder(launch.command()).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      String address = output.readLine().replaceAll("Listening on (\\S+) .*", "$1");
      try (InputStream body =
          URI.create(address + "/plaintext")
              .toURL()
              .openConnection(Proxy.NO_PROXY)
              .getInputStream()) {
        assertThat(body).hasContent("Hello, World!");
      }
      process.toHandle().destroy();
      assertThat(output.lines()).isEmpty();
      process.waitFor();
    } finally {
      process.destroyForcibly();
    }
  }
}
