package io.triloop.bench.workload;

import static io.triloop.bench.workload.Step.Activity.BACKEND;
import static io.triloop.bench.workload.Step.Activity.BLOCKING;
import static io.triloop.bench.workload.Step.Activity.COMPUTE;
import static io.triloop.bench.workload.Step.Activity.CPU;
import static io.triloop.bench.workload.Step.Activity.WAIT;
import static java.util.Locale.ROOT;
import static java.util.Objects.requireNonNull;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Measurement;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.input.Units;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.peer.Peer;
import io.triloop.bench.server.Burn;
import io.triloop.reports.result.Contender.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** A workload whose requests are made of steps, which {@link StepRunner} carries out. */
final class ModelledWorkload implements Scenario {
  private static final int LOOP_POOL = 4;
  private static final int REACTOR_POOL_PER_CORE = 10;

  /** A sized pool has this many times the threads that the workload's rate keeps busy. */
  private static final int POOL_HEADROOM = 4;

  private static final int LARGEST_POOL = 2000;

  private final Workload workload;
  private final Variant row;

  ModelledWorkload(Workload workload, Plan plan) {
    this.workload = workload;
    row = Rows.requiring(workload, plan, ModelledWorkload::describe, notTested());
    addSizedPools(plan);
    for (Workload.Kind kind : workload.mix()) {
      Duration least = Duration.ofNanos(kind.steps().pathNanos(Step.Activity.values()));
      if (least.compareTo(workload.p99()) > 0 && workload.share(kind) > 0.01) {
        row.note(
            "The steps of '"
                + kind.request().name()
                + "' alone take "
                + Units.formatDuration(least)
                + ", and it is over 1% of the requests, so nothing can meet the target.");
      }
    }
  }

  @Override
  public String name() {
    return "workload";
  }

  @Override
  public String question() {
    return "Which runtimes meet this workload's target, and with what to spare?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(row);
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    Path file = Files.writeString(fixture.scratch().resolve("workload.yaml"), workload.text());
    for (long bytes : workload.fileSizes()) {
      Files.write(StepRunner.file(file, bytes), Traffic.filler(bytes));
    }
    fixture.changeLaunch((contender, launch) -> Rows.redirect(launch));
    fixture.serverArguments("--workload", file.toString());

    if (uses(CPU) || uses(COMPUTE)) {
      // Calibrated once and kept, so that every contender does the same work, also after a resume.
      String rounds =
          fixture.settle(
              "xorshift rounds in 1ms of CPU", () -> Burn.roundsFor(Duration.ofMillis(1)));
      fixture.serverArguments("--rounds-per-ms", rounds);
    }
    if (uses(BACKEND)) {
      int port = fixture.startBackend(Peer.class, "netty", "--port", "0").address().getPort();
      fixture.serverArguments("--backend-port", Integer.toString(port));
    }
  }

  @Override
  public void check(TrialRun trial) {
    Measurement common = trial.common();
    List<String> hasty =
        workload.mix().stream()
            .filter(kind -> isFasterThanItsWaits(kind, common))
            .map(kind -> kind.request().name())
            .toList();
    trial
        .result()
        .check(
            "Every request waited",
            hasty.isEmpty(),
            hasty.isEmpty()
                ? "none was faster than its steps"
                : "faster than their steps: " + hasty);
    if (common.load().failed() > 0) {
      return; // Requests that timed out may have done any part of their work.
    }

    if (common.backend() != null) {
      long due = total(common, steps -> steps.nanosOf(BACKEND).count());
      double seen = common.backend().counter("calls");
      trial
          .result()
          .check(
              "The backend was called",
              seen >= due,
              String.format(ROOT, "%.0f calls of %d", seen, due));
    }
    long burn = total(common, steps -> steps.nanosOf(CPU, COMPUTE).sum());
    if (burn > 0) {
      long used = common.server().cpuNanos();
      // The server's core may be faster than the one that calibrated the work.
      trial
          .result()
          .check(
              "The CPU work was done",
              used >= burn / 2,
              String.format(ROOT, "%.2f s used, %.2f s asked for", used / 1e9, burn / 1e9));
    }
  }

  private static boolean isFasterThanItsWaits(Workload.Kind kind, Measurement common) {
    Histogram latency = latency(kind, common);
    return latency.getTotalCount() > 0
        && latency.getValueAtPercentile(0) < 0.99 * kind.steps().pathNanos(WAIT, BACKEND, BLOCKING);
  }

  private long total(Measurement common, ToLongFunction<Step> perRequest) {
    return workload.mix().stream()
        .mapToLong(
            kind -> latency(kind, common).getTotalCount() * perRequest.applyAsLong(kind.steps()))
        .sum();
  }

  private static Histogram latency(Workload.Kind kind, Measurement common) {
    return requireNonNull(common.load().latencyByClass().get(kind.request().name()));
  }

  /** Anyone who deployed blocking calls on a pool would size it, so both ways are measured. */
  private void addSizedPools(Plan plan) {
    double busy = workload.rate() * workload.mean(steps -> steps.nanosOf(BLOCKING).sum()) / 1e9;
    int threads = (int) Math.min(Math.ceil(busy * POOL_HEADROOM), LARGEST_POOL);
    if (threads > LOOP_POOL) {
      addSizedPool(plan, "loop", threads);
      row.note(
          String.format(
              ROOT,
              "Blocking calls keep %.1f threads busy at this rate, so pools of %d run beside the default ones.",
              busy,
              threads));
    }
    if (threads > REACTOR_POOL_PER_CORE * plan.cores()) {
      addSizedPool(plan, "reactor", threads);
    }
  }

  private void addSizedPool(Plan plan, String runtime, int threads) {
    String id = runtime + "-pool-" + threads;
    String description =
        runtime + " with a loop per core, and " + threads + " threads for blocking calls";
    String setup = runtime.equals("loop") && plan.cores() > 1 ? "loop-cluster" : runtime;
    String[] arguments = {"--runtime", setup, "--pool", Integer.toString(threads)};
    plan.offer(Contender.serving(id, runtime, Role.VARIANT, "promise", description, arguments));
    row.alwaysAlsoOn(id);
  }

  private List<String> notTested() {
    List<String> gaps = new ArrayList<>();
    gaps.add(
        "Your code: the steps stand in for it, and allocate little. --app measures your own jar.");
    if (uses(BACKEND)) {
      gaps.add("Real backends: this one never fails, and always takes the stated time.");
    }
    if (!workload.fileSizes().isEmpty()) {
      gaps.add("A disk: files are read from the page cache.");
    }
    if (uses(BLOCKING)) {
      gaps.add("Locks in a blocking library: the stand-in sleeps, and pins no virtual thread.");
    }
    return gaps;
  }

  private boolean uses(Step.Activity activity) {
    return workload.mean(steps -> steps.nanosOf(activity).count()) > 0;
  }

  private static String describe(Workload.Kind kind) {
    long bytes = kind.request().length();
    String response = bytes == 0 ? "an empty response" : "a response of " + Units.formatSize(bytes);
    return kind.steps().steps().isEmpty() ? response : kind.steps() + ", then " + response;
  }
}
