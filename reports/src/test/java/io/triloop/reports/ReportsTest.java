package io.triloop.reports;

import static io.triloop.reports.testing.Samples.all;
import static io.triloop.reports.testing.Samples.cpu;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.comparison.ComparisonReport;
import io.triloop.reports.document.Document;
import io.triloop.reports.render.Html;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.testing.Jmh;
import io.triloop.reports.testing.Samples;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
  @TempDir Path folder;

  @Test
  void theSummaryHasTheAnswersAndHowToRerun() throws IOException {
    Reports.write(Samples.everything(), folder);

    assertThat(folder.toFile().list()).containsExactlyInAnyOrderElementsOf(Reports.FILES);
    assertThat(read("summary.md"))
        .contains(
            "## Verdicts",
            "| loop (promise handlers) |",
            "µs **ahead** (0.61× vthread",
            "## Cost of the shared API",
            "## Fairness audit",
            "needs Docker",
            "    triloop compare --seed 42");
  }

  @Test
  void theCsvHasEveryFigureAtFullPrecision() throws IOException {
    Result result =
        Samples.plaintext(all(cpu("loop", 5.123456789, 5.2, 5.3), cpu("reactor", 9, 9.1, 9.2)));
    Standing.Place loop =
        Analysis.of(result)
            .races()
            .getFirst()
            .standing(Measure.CPU)
            .orElseThrow()
            .places()
            .getFirst();

    Reports.write(result, folder);

    assertThat(csv()).hasSize(2 * Measure.AT_COMMON_RATE.size());
    assertThat(csv().getFirst().toMap())
        .containsEntry("measure", "CPU per request")
        .containsEntry("value", Double.toString(loop.figure().estimate().value()))
        .containsEntry("ratio_high", Double.toString(loop.comparison().ratio().high()))
        .containsEntry("verdict", "ahead");
  }

  @Test
  void anUnknownScoreIsNeverZero() throws IOException {
    Reports.write(
        List.of(
            Jmh.write(
                folder.resolve("r.json"),
                Jmh.row("a.B.c", "thrpt", Double.NaN, Double.NaN, "ops/s"))),
        folder);

    assertThat(read("summary.md")).contains("| c | unknown | unknown |");
    assertThat(csv().getFirst().get("value")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"})
  void noCellIsAFormula(String name) throws IOException {
    Reports.write(Samples.named(name), folder);

    assertThat(csv().getFirst().get("scenario")).isEqualTo("'" + name);
    assertThat(csv())
        .allSatisfy(row -> assertThat(row.toList()).noneMatch(cell -> cell.startsWith(name)));
  }

  @Test
  void namesStayTextInMarkdown() throws IOException {
    Reports.write(Samples.named("a|b <img src=x> [c](d)\n# e"), folder);

    List<String> prose =
        read("summary.md").lines().filter(line -> !line.startsWith("    ")).toList();
    assertThat(prose).anyMatch(line -> line.startsWith("| a\\|b \\<img src=x\\> \\[c\\](d) \\# e"));
    assertThat(String.join("\n", prose)).doesNotContain("a|b", " <img", " [c]", "\n# e");
  }

  @Test
  void namesCannotSteerATerminal() {
    assertThat(Reports.verdicts(Samples.named("a\u001b[2Jb")))
        .contains("a [2Jb")
        .doesNotContain("\u001b");
  }

  @Test
  void mergesOurResultsAndJmhsWithoutShowingWhereTheyWereKept() throws IOException {
    Path first = folder.resolve("monday/result.json");
    Path second = folder.resolve("friday/result.json");
    ResultFile.create(Samples.plaintext(cpu("loop", 5, 5)), first);
    ResultFile.create(Samples.plaintext(cpu("loop", 6, 6)), second);

    Reports.write(
        List.of(first, second, Jmh.write(folder.resolve("jmh.json"), Jmh.nanos("a.B.c", 5))),
        folder);

    assertThat(csv().stream().map(row -> row.get("source")).distinct())
        .containsExactly("monday/result.json", "friday/result.json", "jmh.json");
    assertThat(read("index.html")).doesNotContain(folder.toString());
    assertThat(
            Pattern.compile("<(?:section|details) id=\"[^\"]*")
                .matcher(read("index.html"))
                .results()
                .map(id -> id.group()))
        .doesNotHaveDuplicates();
  }

  @Test
  void linksAFlameGraphOnlyIfItIsBesideThePage() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("flame graphs")).resolve("wait.html"), "");

    Reports.write(Samples.everything(), folder);

    assertThat(read("index.html"))
        .contains("href=\"./flame%20graphs/wait.html\"")
        .doesNotContain("./wait.jfr");
  }

  @Test
  void aFullDiskLeavesTheEarlierReportAsItWas() throws IOException {
    Path page = Files.writeString(folder.resolve("index.html"), "earlier");
    Document document =
        ComparisonReport.of(Analysis.of(Samples.plaintext(List.of())), "", name -> false);
    Map<Path, AtomicFiles.Text> files = new LinkedHashMap<>();
    files.put(page, out -> out.write("later"));
    files.put(folder.resolve("other.html"), out -> Html.write(document, new FullDisk(out)));

    assertThatThrownBy(() -> AtomicFiles.replace(files))
        .isInstanceOf(IOException.class)
        .hasMessage("No space left on device");
    assertThat(page).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("index.html");
  }

  @Test
  void needsNoRuntime() {
    assertThat(Reports.class.getResource("/io/triloop/AsyncRuntime.class")).isNull();
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private List<CSVRecord> csv() throws IOException {
    return CSVParser.parse(read("results.csv"), CSVFormat.RFC4180.builder().setHeader().get())
        .getRecords();
  }

  private static final class FullDisk extends FilterWriter {
    FullDisk(Writer out) {
      super(out);
    }

    @Override
    public void write(String text, int from, int length) throws IOException {
      super.write(text, from, length / 2);
      throw new IOException("No space left on device");
    }
  }
}
