package io.triloop.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.comparison.ComparisonReport;
import io.triloop.reports.diff.Diff;
import io.triloop.reports.document.Document;
import io.triloop.reports.jmh.JmhFile;
import io.triloop.reports.jmh.JmhReport;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.render.Markdown;
import io.triloop.reports.render.Terminal;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Trial;
import io.triloop.reports.testing.Jmh;
import io.triloop.reports.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever one value of a file is changed to, the outcome is a report or a message. */
@Tag("slow")
class DamagedInputTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ODD_VALUES = "[null, -1, 0, 1e308, \"NaN\", \"\", []]";

  @TempDir Path folder;

  @Test
  void ourResult() throws IOException {
    Result all = Samples.everything();
    List<Scenario> scenarios = List.of(all.scenarios().get(5), all.scenarios().get(6));
    List<Trial> trials =
        all.trials().stream()
            .filter(trial -> trial.round() < 3 && !trial.contender().equals("vthread"))
            .filter(trial -> scenarios.stream().anyMatch(s -> s.id().equals(trial.scenario())))
            .toList();
    Path file = folder.resolve("good.json");
    ResultFile.create(Samples.result(all.contenders(), scenarios, trials), file);

    damageEachKindOfValue(file);
  }

  @Test
  void jmhsResult() throws IOException {
    ObjectNode sampled = Jmh.row("a.B.c", "sample", 5, 1, "us/op");
    sampled.withObjectProperty("primaryMetric").putObject("scorePercentiles").put("99.0", 9);
    sampled
        .withObjectProperty("primaryMetric")
        .putArray("rawDataHistogram")
        .addArray()
        .addArray()
        .addArray()
        .add(5)
        .add(10);

    damageEachKindOfValue(
        Jmh.write(
            folder.resolve("good.json"),
            sampled,
            Jmh.with(Jmh.nanos("a.B.c", 5, "n", "1"), JmhRow.ALLOCATION, 8, "B/op"),
            Jmh.nanos("a.B.d", 6, "n", "1"),
            Jmh.nanos("a.B.c", 7, "n", "2")));
  }

  private void damageEachKindOfValue(Path good) throws IOException {
    JsonNode original = JSON.readTree(good.toFile());
    Path bad = folder.resolve("bad.json");
    for (JsonPointer place : places(good)) {
      for (JsonNode value : JSON.readTree(ODD_VALUES)) {
        JsonNode copy = original.deepCopy();
        if (copy.at(place.head()) instanceof ArrayNode list) {
          list.set(place.last().getMatchingIndex(), value);
        } else {
          copy.withObject(place.head()).set(place.last().getMatchingProperty(), value);
        }
        JSON.writeValue(bad.toFile(), copy);
        Throwable thrown = catchThrowable(() -> use(bad));
        if (thrown != null) {
          assertThat(thrown).as("%s = %s", place, value).isInstanceOf(BadInputException.class);
        }
      }
    }
  }

  private static void use(Path bad) throws IOException {
    Document document =
        ResultFile.looksLikeOne(bad)
            ? ComparisonReport.of(Analysis.of(ResultFile.read(bad)), "", name -> false)
            : JmhReport.of(JmhFile.read(bad, "bad"));
    assertThat(Markdown.of(document) + Terminal.of(document.sections())).isNotEmpty();
    assertThat(Diff.of(bad, bad, 0.05).text()).isNotEmpty();
  }

  /** The first place of each kind, where the items of a list are all of one kind. */
  private static Collection<JsonPointer> places(Path file) throws IOException {
    Map<String, JsonPointer> places = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(file.toFile())) {
      while (parser.nextToken() != null) {
        JsonPointer place = parser.getParsingContext().pathAsPointer();
        places.putIfAbsent(place.toString().replaceAll("/\\d+(?=/|$)", "/*"), place);
      }
    }
    places.remove("");
    return places.values();
  }
}
