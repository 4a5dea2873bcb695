package io.triloop.bench.load;

import static java.util.Locale.ROOT;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.bench.input.Units;

/** A {@link LoadResult} for people and for programs. */
public final class LoadSummary {
  private LoadSummary() {}

  public static String text(LoadResult result, Traffic traffic) {
    Schedule schedule = result.schedule();
    StringBuilder text = new StringBuilder();
    text.append(
            schedule.isOpen()
                ? String.format(ROOT, "Open loop at %,.0f requests/s", schedule.rate())
                : "Closed loop")
        .append(" for " + Units.formatDuration(schedule.duration()))
        .append(" over " + traffic.connections() + " connections\n");
    line(
        text,
        "requests",
        "%,d scheduled, %,d completed, %,d failed",
        result.scheduled(),
        result.completed(),
        result.failed());
    if (result.failed() > 0) {
      String causes =
          result.failures().entrySet().stream()
              .map(count -> String.format(ROOT, "%,d %s", count.getValue(), count.getKey().label()))
              .collect(joining(", "));
      line(text, "failures", "%s (first: %s)", causes, String.valueOf(result.firstFailure()));
    }
    line(
        text,
        "throughput",
        "%,.0f requests/s%s",
        result.throughput(),
        result.keptUp() ? "" : " (falling behind)");
    line(
        text,
        "latency",
        "p50 %.3f ms, p90 %.3f ms, p99 %.3f ms, p99.9 %.3f ms, max %.3f ms",
        result.latencyMs(50),
        result.latencyMs(90),
        result.latencyMs(99),
        result.latencyMs(99.9),
        result.latencyMs(100));
    LoadResult.Effort generator = result.generator();
    line(
        text,
        "generator",
        "%.0f%% busy, %.2f s of CPU, send lag p99 %.3f ms",
        generator.busy() * 100,
        generator.cpu().toMillis() / 1e3,
        LoadResult.millis(generator.sendLag(), 99));
    if (generator.saturated()) {
      text.append(
          "The generator had no time to spare: the server may be able to do more. Try --threads.\n");
    }
    if (!schedule.isOpen()) {
      text.append(
          "A closed loop waits for the server, so its latencies hide queueing. Use --rate for those.\n");
    }
    return text.toString().stripTrailing();
  }

  public static String json(LoadResult result, Traffic traffic) {
    Schedule schedule = result.schedule();
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("mode", schedule.isOpen() ? "open" : "closed")
        .put("rate", schedule.isOpen() ? Double.valueOf(schedule.rate()) : null)
        .put("seconds", schedule.duration().toNanos() / 1e9)
        .put("connections", traffic.connections())
        .put("scheduled", result.scheduled())
        .put("completed", result.completed())
        .put("failed", result.failed())
        .put("throughput", result.throughput())
        .put("keptUp", result.keptUp())
        .put("p50Ms", result.latencyMs(50))
        .put("p90Ms", result.latencyMs(90))
        .put("p99Ms", result.latencyMs(99))
        .put("p999Ms", result.latencyMs(99.9))
        .put("maxMs", result.latencyMs(100))
        .put("firstFailure", result.firstFailure());
    ObjectNode failures = root.putObject("failures");
    for (Failure failure : Failure.values()) {
      failures.put(failure.label(), result.failed(failure));
    }
    LoadResult.Effort generator = result.generator();
    root.putObject("generator")
        .put("busy", generator.busy())
        .put("saturated", generator.saturated())
        .put("cpuSeconds", generator.cpu().toNanos() / 1e9)
        .put("sendLagP99Ms", LoadResult.millis(generator.sendLag(), 99))
        .put("sendLagMaxMs", LoadResult.millis(generator.sendLag(), 100));
    ArrayNode series = root.putArray("series");
    for (LoadResult.Interval interval : result.series()) {
      series
          .addObject()
          .put("second", interval.start().toNanos() / 1e9)
          .put("scheduled", interval.scheduled())
          .put("completed", interval.completed())
          .put("failed", interval.failed())
          .put("p50Ms", interval.p50Ms())
          .put("p99Ms", interval.p99Ms())
          .put("maxMs", interval.maxMs());
    }
    return root.toPrettyString();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private static void line(StringBuilder text, String label, String format, Object... figures) {
    text.append(String.format(ROOT, "  %-11s", label))
        .append(String.format(ROOT, format, figures))
        .append('\n');
  }
}
