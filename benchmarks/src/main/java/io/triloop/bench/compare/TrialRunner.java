package io.triloop.bench.compare;

import io.triloop.bench.compare.Agenda.Column;
import io.triloop.bench.compare.Agenda.Row;
import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Launch;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Starts a server, has the scenario measure it, and stops it, whatever happens in between. */
final class TrialRunner {
  private final Plan plan;
  private final Row row;
  private final Cleanup rowCleanup;
  private final Path folder;

  TrialRunner(Plan plan, Row row, Cleanup rowCleanup, Path folder) {
    this.plan = plan;
    this.row = row;
    this.rowCleanup = rowCleanup;
    this.folder = folder;
  }

  /**
   * Returns the trial, as failed if the server or the scenario did.
   *
   * @throws RunFailedException if the fault is this machine's, and would be any contender's
   */
  Trial run(Column column, int round, TrialRun.Terms terms) throws IOException {
    Trial.Builder result = Trial.builder(row.id(), column.id(), round);
    FlightRecording profiler =
        terms.profiled()
            ? new FlightRecording(terms.fixture().scratch(), row.id(), column.id())
            : null;
    ChildProcess server = null;
    if (profiler != null) {
      result.profile(new Trial.Profile(null, null, 0));
    }
    try (Cleanup cleanup = rowCleanup.add(new Cleanup())) {
      Launch launch = launch(column, terms.fixture());
      launch = profiler == null ? launch : profiler.attachTo(launch);
      terms.activity().accept("starting");
      server = new ChildProcess(plan.launcher, launch);
      cleanup.add(server::kill);
      Instant warm = measure(terms, server, result, cleanup);
      server.close();
      if (profiler != null) {
        result.profile(profiler.collect(folder, warm));
      }
    } catch (TrialRun.RateTooHigh | RunFailedException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason =
          e instanceof IOException && e.getMessage() != null ? e.getMessage() : e.toString();
      result.failure(
          plan.privacy.clean(reason), server == null ? "" : plan.privacy.clean(server.log()));
    }
    return result.build();
  }

  private Instant measure(
      TrialRun.Terms terms, ChildProcess server, Trial.Builder result, Cleanup cleanup)
      throws IOException {
    server.awaitReady();
    result
        .equalSettings(plan.privacy.clean(server.equalSettings()))
        .ownSettings(plan.privacy.clean(server.ownSettings()));
    try (Cleanup connections = cleanup.add(new Cleanup())) {
      TrialRun trial = new TrialRun(terms, server, result, connections);
      terms.activity().accept("measuring");
      row.scenario().measure(trial);
      trial.flagDisturbance();
      row.scenario().check(trial);
      return trial.warmAt();
    }
  }

  private Launch launch(Column column, Fixture fixture) throws IOException {
    Collector collector =
        Objects.requireNonNullElse(
            plan.collector, row.cores() == 1 ? Collector.SERIAL : Collector.G1);
    List<String> options = new ArrayList<>(collector.options(column.jdk().feature()));
    options.add("-Xms" + (plan.heapBytes >> 20) + "m");
    options.add("-Xmx" + (plan.heapBytes >> 20) + "m");
    // Otherwise a server that allocates slowly pays for first touches all through its measurement.
    options.add("-XX:+AlwaysPreTouch");
    options.add("-XX:ActiveProcessorCount=" + row.cores());
    options.add("-XX:+ExitOnOutOfMemoryError");
    // Has a full collection leave nothing dead behind, so that live heap can be read after one.
    options.add("-XX:MarkSweepDeadRatio=0");
    if (!plan.profile.verdicts()) {
      // The optimising compiler would still be at work, and the largest stack would look slowest by
      // far.
      options.add("-XX:TieredStopAtLevel=1");
    }
    Launch launch =
        column
            .contender()
            .start()
            .launch(column.jdk(), fixture.scratch())
            .plusJvmOptions(options)
            .plusArguments(row.variant().arguments())
            .onCpus(fixture.cpus().server());
    return fixture.adapt(column.contender(), launch);
  }
}
