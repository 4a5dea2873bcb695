package io.triloop.reports.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Made-up files in JMH's formats. */
public final class Jmh {
  public static final String CSV_HEADER =
      "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error (99.9%)\",\"Unit\"";

  private static final ObjectMapper JSON = new ObjectMapper();

  private Jmh() {}

  /** A benchmark of ten iterations, as JMH 1.37 writes it. */
  public static ObjectNode row(
      String benchmark, String mode, double score, double error, String unit) {
    ObjectNode row =
        JSON.createObjectNode()
            .put("jmhVersion", "1.37")
            .put("benchmark", benchmark)
            .put("mode", mode)
            .put("threads", 1)
            .put("forks", 1)
            .put("jdkVersion", "21.0.7")
            .put("measurementIterations", 10)
            .put("measurementTime", "1 s");
    row.set("primaryMetric", metric(score, error, unit));
    return row;
  }

  /** An average time in nanoseconds with an error of 2%, and parameters as names and values. */
  public static ObjectNode nanos(String benchmark, double score, String... params) {
    ObjectNode row = row(benchmark, "avgt", score, score / 50, "ns/op");
    for (int i = 0; i < params.length; i += 2) {
      row.withObjectProperty("params").put(params[i], params[i + 1]);
    }
    return row;
  }

  /** The row, with one more secondary metric. */
  public static ObjectNode with(ObjectNode row, String name, double score, String unit) {
    row.withObjectProperty("secondaryMetrics").set(name, metric(score, score / 1000, unit));
    return row;
  }

  private static ObjectNode metric(double score, double error, String unit) {
    return JSON.createObjectNode()
        .put("score", score)
        .put("scoreError", error)
        .put("scoreUnit", unit);
  }

  public static Path write(Path file, ObjectNode... rows) throws IOException {
    return Files.writeString(file, JSON.createArrayNode().addAll(List.of(rows)).toPrettyString());
  }
}
