package io.triloop.bench.compare;

import io.triloop.bench.compare.Agenda.Column;
import io.triloop.bench.input.UsageException;
import io.triloop.reports.Reports;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The result so far, saved whole after every change. */
final class Ledger {
  static final String FILE = "result.json";

  private static final List<String> OUTPUTS =
      Stream.concat(Stream.of(FILE), Reports.FILES.stream()).toList();

  private final Path file;
  private final List<io.triloop.reports.result.Contender> contenders;
  private final Map<String, Scenario> rows = new LinkedHashMap<>();
  private final List<Trial> trials = new ArrayList<>();
  private final List<NotRun> notRun;
  private Run run;
  private Environment environment;
  private boolean closed;

  Ledger(Plan plan, Agenda agenda, Environment environment, Path folder) {
    this.environment = environment;
    file = folder.resolve(FILE);
    contenders = agenda.columns().stream().map(Column::reported).toList();
    agenda.rows.forEach(row -> rows.put(row.id(), agenda.reported(row)));
    notRun = new ArrayList<>(agenda.notRun);
    Profile profile = plan.profile;
    String command = plan.invocation.command(plan.privacy);
    run =
        new Run(
            profile.name(), profile.verdicts(), profile.rounds(), plan.seed, command, now(), null);
  }

  /** Makes the file, unless the folder holds anything that the run would overwrite. */
  void create() throws IOException {
    for (String output : OUTPUTS) {
      if (Files.exists(file.resolveSibling(output))) {
        throw new UsageException(
            file.resolveSibling(output)
                + " exists already; choose another --out, or --resume an unfinished run");
      }
    }
    try {
      ResultFile.create(result(), file);
    } catch (IOException e) {
      throw new UsageException("cannot write " + file + ": " + e, e);
    }
  }

  /** Takes over the trials of an unfinished run, if they were measured on the same terms. */
  void resume(Result earlier) {
    Environment before = earlier.environment();
    if (!terms(before).equals(terms(environment))) {
      throw new UsageException(
          "cannot resume: the run began on "
              + terms(before)
              + ", and this is "
              + terms(environment));
    }
    if (!contenders.equals(earlier.contenders())
        || !earlier.trials().stream().allMatch(trial -> rows.containsKey(trial.scenario()))) {
      throw new UsageException(
          "cannot resume: the scenarios, contenders or JDKs are not those that the run began with");
    }
    for (Scenario began : earlier.scenarios()) {
      Scenario now = rows.getOrDefault(began.id(), began);
      if (!Objects.equals(began.workload(), now.workload())
          || !Objects.equals(began.p99TargetMs(), now.p99TargetMs())
          || !began.parameters().entrySet().containsAll(now.parameters().entrySet())) {
        throw new UsageException(
            "cannot resume: " + began.id() + " has changed since the run began");
      }
    }
    Map<String, String> details = new LinkedHashMap<>(before.details());
    String commit = environment.details().getOrDefault(Machine.COMMIT, "unknown");
    details.computeIfPresent(
        Machine.COMMIT, (name, old) -> old.endsWith(commit) ? old : old + ", resumed at " + commit);
    environment = before.withDetails(details);
    run = earlier.run();
    trials.addAll(earlier.trials());
    earlier.scenarios().forEach(row -> rows.replace(row.id(), row));
  }

  List<Trial> trials(String row) {
    return trials.stream().filter(trial -> trial.scenario().equals(row)).toList();
  }

  Map<String, String> parameters(String row) {
    return Objects.requireNonNull(rows.get(row)).parameters();
  }

  synchronized void describe(Scenario row) {
    rows.replace(row.id(), row);
  }

  synchronized void add(Trial trial) throws IOException {
    trials.add(trial);
    save();
  }

  synchronized void discard(Predicate<Trial> which) throws IOException {
    trials.removeIf(which);
    save();
  }

  /** Lists a row as not run, or as not completed if some of its trials are done. */
  synchronized void giveUp(String row, String why) throws IOException {
    if (trials(row).isEmpty()) {
      rows.remove(row);
    }
    notRun.add(new NotRun(rows.containsKey(row) ? "the rest of " + row : row, why));
    save();
  }

  synchronized Result finish() throws IOException {
    run = run.finishedAt(now());
    save();
    return result();
  }

  /** Waits for a save under way, and refuses any more. Returns how many trials are kept. */
  synchronized int close() {
    closed = true;
    return trials.size();
  }

  private void save() throws IOException {
    if (closed) {
      throw new InterruptedIOException("the run is stopping");
    }
    try {
      ResultFile.update(result(), file);
    } catch (IOException e) {
      throw new IOException(
          "cannot save "
              + file
              + ": "
              + e.getMessage()
              + "; its earlier trials are intact, and --resume goes on from them",
          e);
    }
  }

  private Result result() {
    return new Result(run, environment, contenders, List.copyOf(rows.values()), trials, notRun);
  }

  private static String terms(Environment environment) {
    return environment.cpus()
        + " x "
        + environment.cpu()
        + " ("
        + environment.os()
        + ", "
        + environment.serverCpus()
        + " for the server"
        + (environment.disjointCpus() ? " alone)" : ")");
  }

  private static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
