package io.triloop.reports.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.reports.BadInputException;
import io.triloop.reports.testing.Samples;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFileTest {
  private static final Result SMALL = Samples.plaintext(Samples.cpu("loop", 5, 6));

  @TempDir Path folder;

  @Test
  void readsWhatItWrote() throws IOException {
    Path file = folder.resolve("new/result.json");
    Result result = Samples.everything();

    ResultFile.create(result, file);

    assertThat(ResultFile.read(file)).isEqualTo(result);
  }

  @Test
  void neverOverwritesAnEarlierResult() throws IOException {
    Path file = Files.writeString(folder.resolve("result.json"), "earlier");

    assertThatThrownBy(() -> ResultFile.create(SMALL, file))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("result.json");
  }

  @Test
  void acceptsAByteOrderMarkWindowsLineEndsAndUnknownMembers() throws IOException {
    Path file =
        write(
            "\uFEFF" + json().replace("\"run\"", "\"extra\" : [1], \"run\"").replace("\n", "\r\n"));

    assertThat(ResultFile.read(file)).isEqualTo(SMALL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version" : 1        | "version" : 2, "trials" : 7  | version 2 is newer than this Triloop reads
          triloop-result       | another-tool                 | neither a JMH result
          "seed"               | "sead"                       | run.seed is missing
          "rounds" : 3         | "rounds" : "three"           | run.rounds has a value of the wrong type
          "COMMON"             | "USUAL"                      | trials[0].steps[0].kind must be one of
          "contender" : "loop" | "contender" : "node"         | trials[0] names an unlisted contender, node
          "round" : 2          | "round" : 1                  | trials[1] repeats round 1 of loop
          "id" : "reactor"     | "id" : "loop"                | two contenders are called loop
          "p99TargetMs" : 10.0 | "p99TargetMs" : -1           | needs a p99TargetMs above 0
          "latency" : "HIST    | "latency" : "MIST            | a latency histogram is damaged
          """)
  void namesWhatIsWrong(String right, String wrong, String message) throws IOException {
    assertRefused(write(json().replace(right, wrong)), message);
  }

  @Test
  void aFileCutOffAnywhereIsRefused() throws IOException {
    String json = json();
    for (int length = 1; length < json.length() - 2; length += 23) {
      assertRefused(write(json.substring(0, length)), "cut off");
    }
  }

  @Test
  void refusesFilesPastTheLimits() throws IOException {
    assertRefused(write("{\"a\":".repeat(100_000)), "nested deeper than the limit of 32 levels");

    Path huge = write(json());
    try (var file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(((long) ResultFile.MAX_MEBIBYTES << 20) + 1);
    }
    assertRefused(huge, "larger than the limit of 64 MiB");
  }

  @Test
  void refusesAHistogramThatWouldTakeTooMuchMemory() {
    assertThatThrownBy(() -> Histograms.decode(Histograms.encode(new Histogram(5))))
        .hasMessageContaining("significant digits");
  }

  private String json() throws IOException {
    Path file = folder.resolve("good.json");
    ResultFile.update(SMALL, file);
    return Files.readString(file);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("result.json"), text);
  }

  private static void assertRefused(Path file, String message) {
    assertThatThrownBy(() -> ResultFile.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(message);
  }
}
