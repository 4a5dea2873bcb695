package io.triloop.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadFileTest {
  private static final String SHOP =
      """
      rate: 2000/s
      p99: 80 ms
      cores: 1
      heap: 256MiB
      requests:
        - name: view
          weight: 75%
          steps:
            - cpu: 40us
            - parallel:
                - backend: 15ms
                - sequence: [file: 4KiB, wait: 1.5ms, blocking: 20ms]
            - response: 8KiB
        - name: ping
          weight: 25%
          steps: [compute: 2ms]
      """;

  @TempDir Path folder;

  @Test
  void readsEveryKeyAndStep() throws IOException {
    Workload shop = read(SHOP, false);

    assertThat(shop.name()).isEqualTo("shop");
    assertThat(shop.rate()).isEqualTo(2000);
    assertThat(shop.p99()).isEqualTo(Duration.ofMillis(80));
    assertThat(shop.cores()).isEqualTo(1);
    assertThat(shop.heapBytes()).isEqualTo(256 << 20);
    assertThat(summary(shop))
        .containsExactly(
            "0.75 8192 cpu 40us, then (backend 15ms beside (file 4KiB, then wait 2ms, then blocking 20ms))",
            "0.25 0 compute 2ms");
    // 1,500 a second take 22.04 ms, and 500 take 2 ms.
    assertThat(shop.inFlight()).isBetween(34.05, 34.07);
    assertThat(shop.connectionsToHold()).isEqualTo(341);
  }

  @Test
  void theWayAFileIsSavedOrTypedDoesNotMatter() throws IOException {
    List<String> clean = summary(read(SHOP, false));
    for (String text :
        List.of(
            "\uFEFF" + SHOP.replace("\n", "\r\n"),
            "---\n# ours\n\n" + SHOP.replace("\n", "  \n\n"),
            SHOP.toUpperCase(Locale.ROOT),
            SHOP.replace(' ', '\u00A0'),
            SHOP.replace("15ms", "'0.015 seconds'").replace("%", ""))) {
      assertThat(summary(read(text, false))).as(text).isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          80 ms          | 80             | :2: p99: '80' needs a unit; write it like 20ms
          80 ms          | 31s            | :2: p99: '31s' is past the limit of 30s
          80 ms          | ""             | :2: p99: the value is missing
          2000/s         | 2,000          | :1: rate: '2,000' is not a rate
          2000/s         | 2000k          | :1: rate: this rate keeps 34060 requests under way
          cores: 1       | connections: 9 | :3: connections: this rate keeps 35 requests under way
          cores: 1       | cpus: 1        | :3: unknown key 'cpus'; choose from: name, rate, p99, cores
          cores: 1       | cores: 1.5     | :3: cores: '1.5' is not a whole number from 1
          cores: 1       | Rate: 5        | :3: 'rate' is given twice
          cores: 1       | cores 1        | :3: not valid YAML
          256MiB         | 1MiB           | :4: heap: the heap must be at least 16MiB
          rate: 2000/s   | name: x        | :1: 'rate' is missing; add a line such as 'rate: 2000/s'
          name: ping     | name: view     | :14: requests: two requests are called 'view'
          weight: 25%    | weight: 0      | :15: weight: '0' is not a number above 0
          weight: 25%    | ""             | :14: requests: 'weight' is missing
          cpu: 40us      | sleep: 40us    | :9: unknown step 'sleep'; choose from: wait, cpu, compute, backend
          cpu: 40us      | cpu:40us       | :9: steps: expected 'name: value', with a space after the colon
          cpu: 40us      | response: 1B   | :9: response: it must be the last of a request's steps
          cpu: 40us      | cpu: [1ms]     | :9: cpu: expected a single value
          file: 4KiB     | file: 4096     | :12: file: '4096' needs a unit; write it like 200B
          8KiB           | 65MiB          | :13: response: '65MiB' is past the limit of 64MiB
          [compute: 2ms] | {compute: 2ms} | :16: steps: expected a list
          [compute: 2ms] | [{cpu: 1ms, wait: 2ms}] | :16: steps: give one step after each '- '
          steps: [compute: 2ms] | path: / | :16: path: this is for your own application
          [compute: 2ms] | &a [parallel: *a] | :16: parallel: nested deeper than the limit of 8
          """)
  void aMistakeGetsItsLineAndCause(String right, String wrong, String message) {
    assertRefused(SHOP.replace(right, wrong), "shop.yaml" + message);
  }

  @Test
  void whatIsNotAWorkloadIsRefused() throws IOException {
    assertRefused("# nothing yet\n", "the file is empty");
    assertRefused(
        SHOP.replace("    weight: 25%", "\tweight: 25%"), ":15: not valid YAML: it has a tab");
    Path wide = Files.writeString(folder.resolve("wide.yaml"), SHOP, UTF_16LE);
    assertThatThrownBy(() -> WorkloadFile.read(wide, false))
        .hasMessageContaining("save it as UTF-8");
    assertThatThrownBy(() -> WorkloadFile.read(folder.resolve("none"), false))
        .hasMessageContaining("no such file");
  }

  @Test
  void sizeAndNestingHaveLimits() {
    assertThatThrownBy(() -> read("#".repeat((1 << 20) + 1), false))
        .hasMessageContaining("limit of 1 MiB");
    assertRefused("rate: " + "[".repeat(100_000), "past a limit");

    StringBuilder doubling = new StringBuilder("[sequence: &a0 [" + "cpu: 1us,".repeat(9) + "]");
    for (int level = 1; level < 8; level++) {
      doubling.append(
          ", sequence: &a" + level + " [" + ("sequence: *a" + (level - 1) + " ,").repeat(9) + "]");
    }
    assertRefused(SHOP.replace("[compute: 2ms]", doubling + "]"), "limit of 10000 steps");
  }

  @Test
  void requestsToOwnCodeAreSentAsWritten() throws IOException {
    String text =
        """
        rate: 100
        p99: 1s
        requests:
          - path: /orders?draft=1
            headers:
              Content-Type: application/json
            body: '{"id": 1}'
            status: 201
            expect: made
        """;
    Request request = read(text, true).mix().getFirst().request();

    assertThat(request.method() + " " + request.target()).isEqualTo("POST /orders?draft=1");
    assertThat(request.headers()).containsExactly("Content-Type: application/json");
    assertThat(request.body()).asString(UTF_8).isEqualTo("{\"id\": 1}");
    assertThat(request.status()).isEqualTo(201);
    assertThat(request.content()).asString(UTF_8).isEqualTo("made");
    assertThatThrownBy(() -> read(text.replace("application/json", "\"a\\r\\nb: c\""), true))
        .hasMessageContaining(":6: headers:", "is not a header");
    assertThatThrownBy(() -> read(SHOP, true))
        .hasMessageContaining("with --app your code does the work");
  }

  @Test
  void theSamplesAreValid() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("..", "workloads"))) {
      List<Path> samples = files.toList();
      assertThat(samples).hasSize(3);
      for (Path sample : samples) {
        assertThat(WorkloadFile.read(sample, false).mix()).hasSizeGreaterThan(1);
      }
    }
  }

  private void assertRefused(String text, String message) {
    assertThatThrownBy(() -> read(text, false))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  private Workload read(String text, boolean ownCode) throws IOException {
    return WorkloadFile.read(Files.writeString(folder.resolve("shop.yaml"), text), ownCode);
  }

  private static List<String> summary(Workload workload) {
    return workload.mix().stream()
        .map(kind -> workload.share(kind) + " " + kind.request().length() + " " + kind.steps())
        .toList();
  }
}
