package io.triloop.reports.jmh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.BadInputException;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.testing.Jmh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JmhFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "+INF", "-INF"})
  void whatJmhDidNotKnowIsUnknownAndNotZero(String word) throws IOException {
    JmhScore score =
        only("""
            [{"benchmark": "a.B.c", "mode": "thrpt",
              "primaryMetric": {"score": "?", "scoreError": "?", "scoreUnit": "ops/s", "rawData": [["?"]]}}]
            """
                .replace("?", word))
            .score();

    assertThat(score.value()).isNaN();
    assertThat(score.text()).isEqualTo("unknown");
  }

  @Test
  void percentilesAreLatenciesInSampleModeAlone() throws IOException {
    String json =
        """
        [{"benchmark": "a.B.c", "mode": "sample",
          "primaryMetric": {"score": 2.5, "scoreError": 0.1, "scoreUnit": "us/op",
            "scorePercentiles": {"50.0": 2, "99.9": 8},
            "rawDataHistogram": [[[[1, 3], [5, 1]], [[3, 4]]]]}}]
        """;

    JmhRow sampled = only(json);
    assertThat(sampled.score().samples()).isEqualTo(8);
    assertThat(sampled.score().iterations()).containsExactly(2.0, 3.0);
    assertThat(sampled.secondary()).containsOnlyKeys("p0.50", "p0.999");
    assertThat(sampled.secondary().get("p0.999").text()).isEqualTo("8.00 µs/op");
    assertThat(only(json.replace("sample", "avgt")).secondary()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "gc.alloc.rate.norm, gc.alloc.rate.norm",
    "·gc.alloc.rate.norm, gc.alloc.rate.norm",
    "Â·gc.alloc.rate.norm, gc.alloc.rate.norm",
    "?gc.alloc.rate.norm, gc.alloc.rate.norm",
    "·cycles, cycles",
    "lookUp·p0.99, p0.99",
    "reader:reader·p0.99, reader:reader·p0.99",
    "écriture, écriture"
  })
  void secondaryMetricsHaveOneNameInEveryVersion(String written, String name) throws IOException {
    Path file =
        Jmh.write(folder.resolve("r.json"), Jmh.with(Jmh.nanos("a.B.c", 5), written, 24, "B/op"));

    assertThat(JmhFile.read(file, "").getFirst().secondary()).containsOnlyKeys(name);
  }

  @Test
  void readsAnOldFileThatIsNotUtf8() throws IOException {
    String csv =
        "Benchmark,Mode,Threads,Samples,Mean,Mean Error (99.9%),Unit\na.B.c,avgt,1,5,2.5,0.5,ns/op\na.B.c:·gc.alloc.rate.norm,avgt,1,5,24,0,B/op\n";

    JmhRow row =
        JmhFile.read(Files.writeString(folder.resolve("r.csv"), csv, ISO_8859_1), "").getFirst();

    assertThat(row.score().estimate()).isEqualTo(new Estimate(2.5, 2, 3));
    assertThat(row.secondary().get(JmhRow.ALLOCATION).value()).isEqualTo(24);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HEAD\r\n\"a.B.c\",\"avgt\",1,5,1234.500000,2.250000,\"ns/op\",10\r\n",
        "HEAD\n\"a.B.c\",\"avgt\",1,5,\"1234,500000\",\"2,250000\",\"ns/op\",10",
        "\uFEFFHEAD\n\n,,,,,,,\na.B.c,avgt,1,5,\"1,234.5\",2.250,ns/op,10\n\n",
        "Tuesday's run\nbenchmark;mode;threads;samples;score;score error (99,9%);unit;param: size\na.B.c;AVGT;1;5;1.234,5;2,25;ns/op;10\n",
        "Unit\tScore\tScore Error\tSamples\tMode\tBenchmark\tParam: size\nns/op\t1 234,5\t2,25\t5\tavgt\ta.B.c\t10\n"
      })
  void csvReadsTheSameInAnyLocaleAndFromASpreadsheet(String csv) throws IOException {
    JmhRow row = only(csv.replace("HEAD", Jmh.CSV_HEADER + ",\"Param: size\""));

    assertThat(row.key()).isEqualTo(new JmhRow.Key("a.B.c", "avgt", 1, Map.of("size", "10")));
    assertThat(row.score()).isEqualTo(new JmhScore(1234.5, 2.25, 5, "ns/op", List.of()));
  }

  @Test
  void aColonInAnOddNameMakesNoSecondaryMetric() throws IOException {
    assertThat(only(Jmh.CSV_HEADER + "\n=LINK(a:b),ss,1,1,1,1,s").benchmark())
        .isEqualTo("=LINK(a:b)");
  }

  @Test
  void readsJsonThatAScriptOrAHandHasEdited() throws IOException {
    String row = Jmh.row("a.B.c", "avgt", 5, Double.NaN, "ns/op").toString();

    assertThat(only("[" + row.replace("\"NaN\"", "NaN") + ",]").score().flags())
        .containsExactly("no interval");
  }

  @Test
  void aNumberWithTwoSeparatorsSettlesOneWithOne() throws IOException {
    JmhScore score =
        only(Jmh.CSV_HEADER + "\na.B.c,thrpt,1,5,\"2,500,000\",\"12,500\",ops/s").score();

    assertThat(score.error()).isEqualTo(12_500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                          | the file is empty
          []                                          | holds no benchmark
          [1, 2]                                      | not a JMH result at line 1
          [{"benchmark": "a.B.c", "mode": "avgt",     | cut off at line 1
          [{"benchmark": "a.B.c", "mode": "fastest"}] | is none of thrpt, avgt, sample, ss
          name,age                                    | neither a Triloop result nor JMH's
          HEAD/a.B.c,avgt,1,5,12.5                    | line 2 has 5 fields and the header 7
          HEAD/a.B.c,avgt,1,5,fast,1,ns               | line 2: "fast" is not a number
          HEAD/a.B.c,avgt,1,5,"1,234",NaN,ns          | may have a decimal mark or a thousands
          HEAD/a.B.c,avgt,1,5,1,1,"ns                 | cut off
          """)
  void namesWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> only(text.replace("HEAD/", Jmh.CSV_HEADER + "\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesFilesPastTheLimits() {
    assertThatThrownBy(() -> only("[".repeat(100_000)))
        .hasMessageContaining("nested deeper than the limit");
    assertThatThrownBy(() -> only(Jmh.CSV_HEADER + "\nc,ss,1,1,1,1,s".repeat(JmhFile.MAX_ROWS + 1)))
        .hasMessageContaining("more benchmarks than the limit");
  }

  @Test
  void leavesOutPathsAndPasswords() throws IOException {
    ObjectNode row =
        Jmh.nanos(
            "a.B.c",
            5,
            "url",
            "postgres://app:hunter2@db/x",
            "jdbc",
            "jdbc:h2:mem?password=hunter2&x=1");
    row.put("jvm", "/home/someone/jdk/bin/java")
        .putArray("jvmArgs")
        .add("-Xmx1g")
        .add("-javaagent:/home/someone/a.jar")
        .add("-Ddb.password=hunter2");

    assertThat(only("[" + row + "]").toString())
        .contains("-Xmx1g", "postgres://app:…@db/x", "password=…&x=1")
        .doesNotContain("someone", "hunter2");
  }

  private JmhRow only(String text) throws IOException {
    List<JmhRow> rows = JmhFile.read(Files.writeString(folder.resolve("results"), text), "");
    assertThat(rows).hasSize(1);
    return rows.getFirst();
  }
}
