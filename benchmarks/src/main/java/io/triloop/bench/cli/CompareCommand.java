package io.triloop.bench.cli;

import io.triloop.bench.compare.Comparison;
import io.triloop.bench.compare.DisturbedTrials;
import io.triloop.bench.compare.Invocation;
import io.triloop.bench.compare.Plan;
import io.triloop.bench.compare.Profile;
import io.triloop.bench.database.DatabaseOptions;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.scenario.Catalog;
import io.triloop.bench.workload.WorkloadOptions;
import io.triloop.reports.Reports;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Trial;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Measures the runtimes under load, prints verdicts and writes a report.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop compare",
      "  triloop compare --profile smoke",
      "  triloop compare --scenario wait,cpu-mix/inline --runtime loop,vthread --rounds 5",
      "  triloop compare --profile full --jdk /usr/lib/jvm/temurin-25 --out results/full",
      "  triloop compare --resume results/full",
      "  triloop compare --workload workloads/api-gateway.yaml",
      "  triloop compare --app target/shop.jar --path /orders/42 --jfr",
      "  triloop compare --container eclipse-temurin:25-jre --heap 256MiB --memory 512MiB"
    })
final class CompareCommand implements Callable<Integer> {
  /** Options that say where a run goes or whether it happens, and so are no part of its rerun. */
  private static final Set<String> NOT_RERUN = Set.of("--out", "--resume", "--dry-run");

  /** Options that a saved command has lost the password of, and so may be given again. */
  private static final Set<String> GIVEN_AGAIN = Set.of("--db-url");

  private static final Set<String> OF_RESUMING = Set.of("--resume", "--repeat-disturbed");

  @Spec CommandSpec spec;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description =
          "smoke (a minute, no verdicts), quick (about 13 minutes; the default) or full (about 2.5 hours).")
  String profile = Profile.QUICK.name();

  @Option(
      names = "--scenario",
      split = ",",
      paramLabel = "NAME",
      description = "Scenarios, or NAME/VARIANT, instead of the profile's. See 'triloop list'.")
  List<String> scenarios = new ArrayList<>();

  @Option(
      names = "--runtime",
      split = ",",
      paramLabel = "NAME",
      description = "Contenders, instead of the profile's. See 'triloop list'.")
  List<String> runtimes = new ArrayList<>();

  @Mixin WorkloadOptions own = new WorkloadOptions();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where result.json and the report go (default: results/DATE-TIME).")
  @Nullable Path out;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description = "Go on with the unfinished run in DIR, with its options.")
  @Nullable Path resume;

  @Option(
      names = "--repeat-disturbed",
      description = "With --resume: replace the trials that the machine disturbed with new ones.")
  boolean repeatDisturbed;

  @Mixin ServerTerms terms = new ServerTerms();
  @Mixin DatabaseOptions database = new DatabaseOptions();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds, instead of the profile's; more narrow the intervals.")
  @Nullable Integer rounds;

  @Option(
      names = "--step-time",
      paramLabel = "TIME",
      description = "Hold each rate at least this long, so that rarer pauses count.")
  @Nullable Duration stepTime;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of the contenders' order (default: random).")
  long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(names = "--dry-run", description = "Print what would run and how long it would take.")
  boolean dryRun;

  @Mixin Main.Help help;

  @Override
  public Integer call() throws IOException {
    if (resume != null) {
      return resume(resume);
    }
    if (repeatDisturbed) {
      throw new UsageException("--repeat-disturbed needs --resume DIR");
    }
    Comparison comparison = comparison(spec.commandLine().getErr());
    if (dryRun) {
      spec.commandLine().getOut().println(comparison.outline());
      return ExitCode.OK;
    }
    Path folder = ResultFolder.choose(out, "");
    return conclude(comparison.run(folder, null), folder);
  }

  /** Java 22 to 24 have a console even where output is redirected, and a way to ask. */
  @SuppressWarnings("SystemConsoleNull") // On 21, and again from 25, it can be null.
  static boolean isTerminal() {
    Console console = System.console();
    try {
      return console != null
          && (Runtime.version().feature() < 22
              || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Console.isTerminal", e);
    }
  }

  private int resume(Path folder) throws IOException {
    Result saved = Comparison.saved(folder);
    Result earlier = repeatDisturbed ? DisturbedTrials.reopen(saved) : saved;
    if (earlier.run().finished() != null) {
      throw new UsageException("the run in " + folder + " is finished; there is nothing to resume");
    }
    List<String> arguments = new ArrayList<>(Invocation.arguments(earlier.run().command()));
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (GIVEN_AGAIN.contains(option.longestName())) {
        Collections.addAll(
            arguments, option.longestName(), option.originalStringValues().getLast());
      } else if (!OF_RESUMING.contains(option.longestName())) {
        throw new UsageException(
            "--resume uses the options that the run began with; leave out " + option.longestName());
      }
    }
    CommandLine original = Main.commandLine().setOverwrittenOptionsAllowed(true);
    arguments.addFirst(spec.name());
    CompareCommand begun =
        original
            .parseArgs(arguments.toArray(String[]::new))
            .asCommandLineList()
            .getLast()
            .getCommand();
    return conclude(begun.comparison(spec.commandLine().getErr()).run(folder, earlier), folder);
  }

  private Comparison comparison(PrintWriter progress) throws IOException {
    if (own.isGiven() && !scenarios.isEmpty()) {
      throw new UsageException("--workload and --app take the place of --scenario; leave it out");
    }
    Plan plan = new Plan(Catalog.scenarios(database), Catalog.contenders());
    plan.profile(chosenProfile()).chooseScenarios(scenarios).chooseContenders(runtimes).seed(seed);
    plan.invocation(invocation());
    own.applyTo(plan, terms::applyLimitsTo);
    terms.applyTo(plan);
    database.applyTo(plan);
    return new Comparison(plan, progress, isTerminal());
  }

  private Profile chosenProfile() {
    Profile chosen =
        Profile.ALL.stream()
            .filter(candidate -> candidate.name().equalsIgnoreCase(profile))
            .findFirst()
            .orElseThrow(
                () ->
                    UsageException.unknown(
                        "profile", profile, Profile.ALL.stream().map(Profile::name).toList()));
    if (rounds != null) {
      int fewest = chosen.verdicts() ? 2 : 1;
      if (rounds < fewest || rounds > 100) {
        throw new UsageException(
            "--rounds must be from " + fewest + " to 100 for " + chosen.name());
      }
      chosen = chosen.withRounds(rounds);
    }
    if (stepTime != null && stepTime.compareTo(Duration.ofHours(1)) > 0) {
      throw new UsageException("--step-time must be at most 1h");
    }
    return stepTime == null ? chosen : chosen.withStepTime(stepTime);
  }

  private Invocation invocation() {
    List<List<String>> given = new ArrayList<>();
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
      String name = option.longestName();
      if (!NOT_RERUN.contains(name)) {
        option
            .originalStringValues()
            .forEach(
                value ->
                    given.add(option.arity().max() == 0 ? List.of(name) : List.of(name, value)));
      }
    }
    return new Invocation(given)
        .with("--profile", chosenProfile().name())
        .with("--seed", Long.toString(seed));
  }

  private int conclude(Result result, Path folder) throws IOException {
    Reports.write(result, folder);
    PrintWriter results = spec.commandLine().getOut();
    results.println(Reports.verdicts(result));
    results.println("Report: " + folder.resolve("index.html"));
    results.flush();
    long failed = result.trials().stream().filter(CompareCommand::failed).count();
    if (failed > 0) {
      spec.commandLine()
          .getErr()
          .println(
              failed
                  + " of "
                  + result.trials().size()
                  + " trials failed; the report has their logs.");
    }
    return failed > 0 || result.trials().isEmpty() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private static boolean failed(Trial trial) {
    return trial.failure() != null || !trial.checks().stream().allMatch(Trial.Check::passed);
  }
}
