package io.triloop.reports.jmh;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triloop.reports.BadInputException;
import io.triloop.reports.document.Words;
import io.triloop.reports.input.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** JMH's JSON, read a benchmark at a time, since raw data makes these files large. */
final class JmhJson {
  private static final ObjectMapper MAPPER = new ObjectMapper(InputFile.json());
  private static final Set<String> UNKNOWN = Set.of("NaN", "+INF", "-INF", "Infinity", "-Infinity");

  /** An argument that may name a person, a home folder, a host or a secret. */
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?i)[/\\\\@]|^-D[^=]*(pass|pwd|secret|token|key|credential|auth|user|host|url)");

  private JmhJson() {}

  static List<JmhRow> read(Path file, String source) throws IOException {
    List<JmhRow> rows = new ArrayList<>();
    Map<Map<String, String>, Map<String, String>> environments = new HashMap<>();
    try (JsonParser parser = MAPPER.createParser(InputFile.open(file, InputFile.MAX_MEBIBYTES))) {
      // Files joined with cat hold one array after another.
      for (JsonToken start = parser.nextToken(); start != null; start = parser.nextToken()) {
        if (start != JsonToken.START_ARRAY) {
          throw new BadInputException(
              file,
              "there is more after the results, at line " + parser.currentLocation().getLineNr());
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          int line = parser.currentLocation().getLineNr();
          JsonNode entry = MAPPER.readTree(parser);
          try {
            rows.add(row(entry, source, environments.computeIfAbsent(environment(entry), e -> e)));
          } catch (IllegalArgumentException e) {
            throw new BadInputException(
                file, "not a JMH result at line " + line + ": " + e.getMessage());
          }
          JmhFile.checkCount(file, rows.size());
        }
      }
    } catch (JsonProcessingException e) {
      throw InputFile.malformed(file, e);
    }
    return rows;
  }

  private static JmhRow row(JsonNode entry, String source, Map<String, String> environment) {
    String benchmark = text(entry, "benchmark");
    String mode = JmhRow.mode(text(entry, "mode"));
    JsonNode primary = entry.path("primaryMetric");
    // With -Djmh.json.rawData=false only the settings say how many iterations there were.
    long planned =
        Math.max(1, entry.path("forks").asLong()) * entry.path("measurementIterations").asLong();
    JmhScore score = score(primary, mode.equals("sample") ? 0 : planned);
    Map<String, String> params = new LinkedHashMap<>();
    entry
        .path("params")
        .properties()
        .forEach(
            param -> params.put(param.getKey(), JmhRow.publishable(param.getValue().asText())));
    params.values().removeIf(String::isEmpty); // As in CSV, where that is how a missing one looks.
    Map<String, JmhScore> secondary = new LinkedHashMap<>();
    entry
        .path("secondaryMetrics")
        .properties()
        .forEach(
            metric ->
                secondary.put(JmhRow.secondaryName(metric.getKey()), score(metric.getValue(), 0)));
    // Only in sample mode are these the percentiles of single calls; elsewhere, of iterations.
    if (mode.equals("sample") && secondary.keySet().stream().noneMatch(Percentiles::isName)) {
      primary
          .path("scorePercentiles")
          .properties()
          .forEach(
              percentile ->
                  secondary.put(
                      Percentiles.name(percentile.getKey()),
                      new JmhScore(
                          number(percentile.getValue()), Double.NaN, 1, score.unit(), List.of())));
    }
    return new JmhRow(
        source,
        benchmark,
        mode,
        entry.path("threads").asInt(1),
        params,
        score,
        secondary,
        environment);
  }

  private static JmhScore score(JsonNode metric, long plannedSamples) {
    if (!metric.has("score")) {
      throw new IllegalArgumentException("there is no metric with a \"score\"");
    }
    List<Double> iterations = new ArrayList<>();
    metric.path("rawData").forEach(fork -> fork.forEach(value -> iterations.add(number(value))));
    long samples = iterations.size();
    for (JsonNode fork : metric.path("rawDataHistogram")) {
      for (JsonNode iteration : fork) {
        double total = 0;
        long count = 0;
        for (JsonNode bin : iteration) {
          total += number(bin.path(0)) * bin.path(1).asLong();
          count += bin.path(1).asLong();
        }
        iterations.add(total / count);
        samples += count;
      }
    }
    iterations.removeIf(value -> !Double.isFinite(value));
    return new JmhScore(
        number(metric.path("score")),
        number(metric.path("scoreError")),
        samples == 0 ? plannedSamples : samples,
        text(metric, "scoreUnit"),
        iterations);
  }

  private static double number(JsonNode value) {
    if (value.isNumber()) {
      return value.doubleValue();
    } else if (value.isMissingNode() || value.isNull() || UNKNOWN.contains(value.asText())) {
      return Double.NaN;
    }
    try {
      return Double.parseDouble(value.asText());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("\"" + value.asText() + "\" is not a number", e);
    }
  }

  private static String text(JsonNode object, String name) {
    if (!object.path(name).isTextual()) {
      throw new IllegalArgumentException("there is no \"" + name + "\"");
    }
    return object.path(name).asText();
  }

  /** The JVM's path is left out, since reports get published. */
  private static Map<String, String> environment(JsonNode entry) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("JMH", entry.path("jmhVersion").asText());
    facts.put("JDK", entry.path("jdkVersion").asText());
    facts.put(
        "VM", Words.join(" ", entry.path("vmName").asText(), entry.path("vmVersion").asText()));
    facts.put(
        "JVM arguments",
        entry
            .path("jvmArgs")
            .valueStream()
            .map(arg -> publishable(arg.asText()))
            .collect(Collectors.joining(" ")));
    facts.put("Forks", entry.path("forks").asText());
    for (String phase : List.of("warmup", "measurement")) {
      facts.put(
          phase.equals("warmup") ? "Warm-up" : "Measurement",
          Words.join(
              " × ",
              entry.path(phase + "Iterations").asText(),
              entry.path(phase + "Time").asText()));
    }
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  private static String publishable(String argument) {
    if (argument.startsWith("--add-") || !PRIVATE.matcher(argument).find()) {
      return argument;
    }
    return argument.startsWith("-") ? argument.split("[=:](?<!^-XX:)|[/\\\\]", 2)[0] + "=…" : "…";
  }
}
