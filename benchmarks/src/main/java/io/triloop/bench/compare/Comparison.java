package io.triloop.bench.compare;

import static java.util.stream.Collectors.joining;

import io.triloop.bench.compare.Agenda.Column;
import io.triloop.bench.compare.Agenda.Row;
import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.Cpus;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link Plan}: row by row, round by round, a fresh server for each trial, saving as
 * it goes. The load generator runs in this process, which moves to the CPUs that servers don't use.
 */
public final class Comparison {
  private static final int MOST_LOWERINGS = 3;

  /** A server that has had no time to warm up is this much slower. */
  private static final int COLD_SLOWDOWN = 5;

  private final Plan plan;
  private final Cpus cpus = Cpus.detect();
  private final Agenda agenda;
  private final Progress progress;
  private final Cleanup cleanup = new Cleanup();
  private volatile boolean stopping;

  /**
   * Works the plan out, starting nothing.
   *
   * @param terminal whether the progress bar can be redrawn in place
   * @throws UsageException if the plan is not valid here
   */
  public Comparison(Plan plan, PrintWriter progress, boolean terminal) {
    this.plan = plan;
    this.progress = new Progress(progress, terminal);
    agenda = new Agenda(plan, cpus.count());
    for (Row row : agenda.rows) {
      for (Column column : row.columns()) {
        expect(row, column, plan.profile.rounds() + (isProfiled(column) ? 1 : 0));
      }
    }
  }

  /** The result that a run has saved in a folder. */
  public static Result saved(Path folder) throws IOException {
    return ResultFile.read(folder.resolve(Ledger.FILE));
  }

  /** What would run, and for about how long. */
  public String outline() {
    StringBuilder text = new StringBuilder();
    for (Row row : agenda.rows) {
      Duration time =
          agenda.estimate(row).multipliedBy((long) row.columns().size() * plan.profile.rounds());
      String columns = row.columns().stream().map(Column::id).collect(joining(" "));
      text.append(String.format("%-32s %10s  %s%n", row.id(), Progress.roughly(time), columns));
    }
    agenda.notRun.forEach(
        left -> text.append(String.format("%-32s %10s  %s%n", left.what(), "not run", left.why())));
    return text.append(summary()).toString();
  }

  /**
   * Measures, and returns the finished result, which is also in the folder.
   *
   * @param earlier the unfinished result in the folder to go on with, or null for a new run
   */
  public Result run(Path folder, @Nullable Result earlier) throws IOException {

    Ledger ledger = new Ledger(plan, agenda, Machine.describe(plan, cpus), folder);
    if (earlier == null) {
      ledger.create();
    } else {
      ledger.resume(earlier);
      earlier
          .trials()
          .forEach(
              trial -> progress.expect(trial.scenario(), trial.contender(), -1, Duration.ZERO));
    }
    progress.say(summary() + " Saving to " + folder + " as it goes.");
    if (!cpus.split(plan.cores).disjoint()) {
      progress.say(
          "The server cannot have CPUs to itself here, so the load generator will disturb it.");
    }
    agenda.notRun.forEach(left -> progress.say("Not run: " + left.what() + ": " + left.why()));
    Thread onSignal = new Thread(() -> stop(ledger, folder));
    Runtime.getRuntime().addShutdownHook(onSignal);
    try (cleanup) {
      for (Row row : agenda.rows) {
        runRow(row, ledger, folder);
      }
      progress.say("");
      return ledger.finish();
    } finally {
      yieldToShutdown();
      Runtime.getRuntime().removeShutdownHook(onSignal);
      cpus.releaseSelf();
    }
  }

  private String summary() {
    return String.format(
        "Profile %s: %d trial%s in %d round%s, about %s.",
        plan.profile.name(),
        progress.trialsLeft(),
        progress.trialsLeft() == 1 ? "" : "s",
        plan.profile.rounds(),
        plan.profile.rounds() == 1 ? "" : "s",
        Progress.roughly(progress.timeLeft()));
  }

  private void runRow(Row row, Ledger ledger, Path folder) throws IOException {
    long planned =
        (long) row.columns().size() * plan.profile.rounds()
            + row.columns().stream().filter(this::isProfiled).count();
    if (ledger.trials(row.id()).size() == planned) {
      return;
    }
    progress.say("\n" + row.id() + ": " + row.scenario().question());
    Cpus.Split split = cpus.split(row.cores());
    cpus.confineSelf(split.generator());
    try (Cleanup rowCleanup = cleanup.add(new Cleanup())) {
      Fixture fixture = prepare(row, split, rowCleanup, ledger);
      ledger.describe(agenda.reported(row));
      new Rounds(row, fixture, ledger, new TrialRunner(plan, row, rowCleanup, folder)).run();
    } catch (RunFailedException e) {
      awaitSignalOfChild();
      String why = plan.privacy.clean(String.valueOf(e.getMessage()));
      progress.say("  Not run: " + why);
      row.columns().forEach(column -> expect(row, column, -Integer.MAX_VALUE));
      ledger.giveUp(row.id(), why);
    }
  }

  private static Fixture prepare(Row row, Cpus.Split split, Cleanup rowCleanup, Ledger ledger) {
    try {
      Fixture fixture = new Fixture(row.variant(), split, rowCleanup, ledger.parameters(row.id()));
      row.scenario().prepare(fixture);
      return fixture;
    } catch (IOException | RuntimeException e) {
      throw new RunFailedException(e.getMessage() == null ? e.toString() : e.getMessage(), e);
    }
  }

  /** The trials of one row. */
  private final class Rounds {
    private final Row row;
    private final Fixture fixture;
    private final Ledger ledger;
    private final TrialRunner runner;
    private double rate;
    private int loweringsLeft;

    Rounds(Row row, Fixture fixture, Ledger ledger, TrialRunner runner) {
      this.row = row;
      this.fixture = fixture;
      this.ledger = ledger;
      this.runner = runner;
      boolean fixed = row.variant().rateIsRequired();
      loweringsLeft = fixed || !plan.profile.verdicts() ? 0 : MOST_LOWERINGS;
      rate =
          ledger.trials(row.id()).stream()
              .flatMap(trial -> trial.steps().stream())
              .filter(step -> step.kind() == Step.Kind.COMMON)
              .mapToDouble(Step::offeredRate)
              .findFirst()
              .orElse(
                  row.variant().rate() / (fixed || plan.profile.verdicts() ? 1 : COLD_SLOWDOWN));
    }

    void run() throws IOException {
      runFirstRound();
      loweringsLeft = 0;
      for (int round = 2; round <= plan.profile.rounds(); round++) {
        runRound(round);
      }
      for (Column column : row.columns()) {
        if (isProfiled(column)) {
          runTrial(column, plan.profile.rounds() + 1);
        }
      }
    }

    /** The first round also settles the common rate. */
    private void runFirstRound() throws IOException {
      while (true) {
        try {
          runRound(1);
          return;
        } catch (TrialRun.RateTooHigh e) {
          loweringsLeft--;
          rate = BigDecimal.valueOf(e.peak / 2).round(new MathContext(2)).doubleValue();
          progress.say(
              String.format(
                  Locale.ROOT,
                  "  One contender peaks at %,.0f/s: starting again at a common rate of %,.0f/s.",
                  e.peak,
                  rate));
          ledger
              .trials(row.id())
              .forEach(trial -> progress.expect(row.id(), trial.contender(), 1, Duration.ZERO));
          ledger.discard(trial -> trial.scenario().equals(row.id()));
        }
      }
    }

    private void runRound(int round) throws IOException {
      for (Column column : row.order(plan.seed, round)) {
        runTrial(column, round);
      }
    }

    private void runTrial(Column column, int round) throws IOException {
      if (ledger.trials(row.id()).stream()
          .anyMatch(trial -> trial.round() == round && trial.contender().equals(column.id()))) {
        return;
      }
      var terms =
          new TrialRun.Terms(
              column.contender(),
              fixture,
              plan.profile,
              rate,
              loweringsLeft > 0,
              round > plan.profile.rounds(),
              plan.seed + round,
              activity -> progress.activity(column.id() + ": " + activity));
      progress.trialBegins();
      Trial trial = runner.run(column, round, terms);
      if (!trial.counts() && (trial.failure() != null || trial.profile() == null)) {
        awaitSignalOfChild();
      }
      ledger.add(trial);
      progress.trialEnded(trial);
    }
  }

  private boolean isProfiled(Column column) {
    return plan.profiled && column.contender().isJava() && column.role() != Role.SELF_CONTROL;
  }

  private void expect(Row row, Column column, int trials) {
    progress.expect(row.id(), column.id(), trials, agenda.estimate(row));
  }

  /** Ctrl-C reaches the children too, and may kill one before we hear of it. That is no failure. */
  private void awaitSignalOfChild() {
    LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
    yieldToShutdown();
  }

  /** Once the JVM is shutting down, errors are its doing: wait in silence for the end. */
  private void yieldToShutdown() {
    if (stopping) {
      new CompletableFuture<Void>().join();
    }
  }

  private void stop(Ledger ledger, Path folder) {
    stopping = true;
    int kept = ledger.close();
    try {
      cleanup.close();
    } catch (IOException e) {
      progress.say(String.valueOf(e.getMessage()));
    }
    progress.say("\nStopped with " + kept + (kept == 1 ? " trial" : " trials") + " saved.");
    if (!plan.invocation.options().isEmpty()) {
      progress.say("To go on: triloop compare --resume " + Invocation.quote(folder.toString()));
    }
  }
}
