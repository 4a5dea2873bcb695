package io.triloop.bench.compare;

import static java.util.Locale.ROOT;

import io.triloop.reports.result.Histograms;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shows each trial's figures as it ends, under a bar with the time left. It draws only between
 * steps, since it shares its CPUs with the load generator.
 */
final class Progress {
  private static final int BAR = 20;
  private static final int STATUS_WIDTH = 79;

  /** The trials of one contender in one row, which all take about as long. */
  private static final class Work {
    int left;
    long nanosEach;
  }

  private final PrintWriter out;
  private final boolean terminal;
  private final Map<String, Work> work = new HashMap<>();
  private final long start = System.nanoTime();
  private long trialStart = start;

  Progress(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  /** Adds so many trials to those to come, or with a negative number takes them away. */
  void expect(String row, String column, int trials, Duration each) {
    Work entry = work(row, column);
    entry.left = Math.max(0, entry.left + trials);
    entry.nanosEach = entry.nanosEach == 0 ? each.toNanos() : entry.nanosEach;
  }

  int trialsLeft() {
    return work.values().stream().mapToInt(entry -> entry.left).sum();
  }

  Duration timeLeft() {
    return Duration.ofNanos(
        work.values().stream().mapToLong(entry -> entry.left * entry.nanosEach).sum());
  }

  void trialBegins() {
    trialStart = System.nanoTime();
  }

  void activity(String text) {
    if (terminal) {
      String status = bar() + "  " + text;
      out.print("\r\033[K" + status.substring(0, Math.min(status.length(), STATUS_WIDTH)));
      out.flush();
    }
  }

  void trialEnded(Trial trial) {
    Work entry = work(trial.scenario(), trial.contender());
    entry.left = Math.max(0, entry.left - 1);
    entry.nanosEach = System.nanoTime() - trialStart;
    trialBegins();
    String round = trial.profile() == null ? "round " + trial.round() : "profile";
    String figures =
        String.format(ROOT, "  %s  %-14s %s", round, trial.contender(), figures(trial));
    say(terminal ? figures : bar() + figures);
  }

  void say(String line) {
    out.println(terminal ? "\r\033[K" + line : line);
    out.flush();
  }

  /** A duration to the precision that an estimate deserves. */
  static String roughly(Duration time) {
    long minutes = time.plusSeconds(30).toMinutes();
    if (time.toSeconds() < 100) {
      return time.toSeconds() + " s";
    }
    return minutes < 60 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }

  private Work work(String row, String column) {
    return work.computeIfAbsent(row + " " + column, key -> new Work());
  }

  private String bar() {
    long now = System.nanoTime();
    long left = Math.max(0, timeLeft().toNanos() - (now - trialStart));
    double done = trialsLeft() == 0 ? 1 : (double) (now - start) / (now - start + left + 1);
    int filled = (int) (done * BAR);
    return String.format(
        ROOT,
        "[%s%s] %3d%% %6s left",
        "#".repeat(filled),
        ".".repeat(BAR - filled),
        (int) (done * 100),
        roughly(Duration.ofNanos(left)));
  }

  private static String figures(Trial trial) {
    if (trial.failure() != null) {
      String log =
          trial
              .failure()
              .log()
              .lines()
              .limit(3)
              .map(line -> "\n      " + line)
              .reduce("", String::concat);
      return "FAILED: " + trial.failure().reason() + log;
    }
    List<String> parts = new ArrayList<>();
    Trial.Capacity capacity = trial.capacity();
    if (capacity != null) {
      String bound = capacity.limitedBy() == null ? "" : " or more (" + capacity.limitedBy() + ")";
      parts.add(String.format(ROOT, "capacity %,.0f/s%s", capacity.rate(), bound));
    }
    for (Step step : trial.steps()) {
      if (step.kind() == Step.Kind.COMMON
          && step.serverCpuSeconds() != null
          && step.latency() != null) {
        parts.add(
            String.format(
                ROOT,
                "at %,.0f/s: CPU %.1f us, p99 %.2f ms",
                step.offeredRate(),
                step.serverCpuSeconds() * 1e6 / Math.max(1, step.completed()),
                Histograms.decode(step.latency()).getValueAtPercentile(99) / 1e6));
      }
    }
    for (Metric metric : trial.metrics()) {
      if (metric.headline() && capacity == null) {
        parts.add(String.format(ROOT, "%s %,.1f %s", metric.name(), metric.value(), metric.unit()));
      }
    }
    parts.addAll(trial.flags());
    trial.checks().stream()
        .filter(check -> !check.passed())
        .forEach(check -> parts.add("FAILED CHECK '" + check.name() + "': " + check.detail()));
    return String.join("; ", parts);
  }
}
