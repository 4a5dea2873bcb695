package io.triloop.bench.compare;

import io.triloop.bench.load.Schedule;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Series;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads a server until its speed is steady and its compiler quiet.
 *
 * <p>Slices of closed loop, which show the speed, alternate with slices at a gentle rate. Those
 * warm the paths that sleep and wake, and leave a single core mostly to the compiler.
 */
final class WarmUp {
  private static final Duration SLICE = Duration.ofMillis(400);
  private static final Duration LONGEST_WAIT = Duration.ofMillis(100);
  private static final double GENTLE = 0.2;
  private static final int FEWEST_CLIENTS = 16;
  private static final int WINDOW = 2;
  private static final double STILL_GAINING = 1.07;
  private static final double STILL_COMPILING = 0.1;

  private final TrialRun trial;
  private final List<Double> seconds = new ArrayList<>();
  private final List<Double> throughput = new ArrayList<>();
  private final List<Double> jitSeconds = new ArrayList<>();

  WarmUp(TrialRun trial) {
    this.trial = trial;
  }

  /** Returns the faster of the last two closed-loop slices. */
  Measurement run() throws IOException {
    Profile profile = trial.profile();
    Duration target = trial.variant().target();
    Duration slice = profile.stretched(SLICE, target == null ? null : target.dividedBy(2));
    double wait = (target == null ? LONGEST_WAIT : target).toNanos() / 1e9;
    double speed = trial.commonRate();
    long start = System.nanoTime();
    Measurement previous = null;
    while (true) {
      // By Little's law, more clients than this could only wait longer than the target.
      int clients = (int) Math.max(FEWEST_CLIENTS, 2 * speed * wait);
      Measurement latest = trial.run(Schedule.closed(clients, slice));
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      if (latest.load().completed() == 0) {
        throw new IOException("no right response in warm-up: " + latest.load().firstFailure());
      }
      speed = latest.speed();
      seconds.add(elapsed.toMillis() / 1e3);
      throughput.add(speed);
      jitSeconds.add(trial.server().sample().jitMillis() / 1e3);
      boolean steady = isSteady(seconds, throughput, jitSeconds);
      if (elapsed.compareTo(steady ? profile.minWarmUp() : profile.maxWarmUp()) >= 0) {
        trial
            .result()
            .series(new Series("Warm-up throughput", "requests/s", seconds, throughput))
            .series(new Series("Warm-up compile time", "s", seconds, jitSeconds));
        if (!steady && profile.verdicts()) {
          trial.result().flag(Flags.NEVER_SETTLED);
        }
        return previous != null && previous.speed() > speed ? previous : latest;
      }
      previous = latest;
      trial.run(Schedule.open(Math.min(trial.commonRate(), speed * GENTLE), SLICE));
    }
  }

  /** Whether the last slices were no faster than all before, with little compiling meanwhile. */
  static boolean isSteady(List<Double> seconds, List<Double> throughput, List<Double> jitSeconds) {
    int last = seconds.size() - 1;
    int before = last - WINDOW;
    if (before < 0) {
      return false;
    }
    double earlier = max(throughput.subList(0, before + 1));
    double recent = max(throughput.subList(before + 1, last + 1));
    double compiling =
        (jitSeconds.get(last) - jitSeconds.get(before)) / (seconds.get(last) - seconds.get(before));
    return recent <= earlier * STILL_GAINING && compiling <= STILL_COMPILING;
  }

  private static double max(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).max().orElseThrow();
  }
}
