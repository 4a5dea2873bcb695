package io.triloop.bench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.input.UsageException;
import io.triloop.reports.AtomicFiles;
import io.triloop.reports.Reports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** One run of JMH from its own arguments, with safer defaults, that ends in a report. */
public final class JmhRun {
  private static final String RESULTS = "jmh.json";

  private final CommandLineOptions given;

  public JmhRun(List<String> arguments) {
    try {
      given = new CommandLineOptions(arguments.toArray(String[]::new));
      given.getIncludes().forEach(Pattern::compile);
      given.getExcludes().forEach(Pattern::compile);
    } catch (CommandLineOptionException e) {
      throw new UsageException(e.getMessage() + "; 'triloop jmh -h' lists JMH's options", e);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "'" + e.getPattern() + "' is not a regular expression: " + e.getDescription(), e);
    }
  }

  /** Prints the help or list that the arguments ask for. Returns false if they ask for a run. */
  public boolean answerQuery() throws IOException {
    if (given.shouldHelp()) {
      given.showHelp();
    } else if (given.shouldList()) {
      new Runner(given).list();
    } else if (given.shouldListWithParams()) {
      new Runner(given).listWithParams(given);
    } else if (given.shouldListProfilers()) {
      given.listProfilers();
    } else if (given.shouldListResultFormats()) {
      given.listResultFormats();
    } else {
      return false;
    }
    return true;
  }

  /** Runs the benchmarks, and writes their results and the report into {@code folder}. */
  public void run(Path folder) throws IOException {
    // Found out now, not after ten minutes of measuring.
    Path nearest = folder.toAbsolutePath();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
      throw new UsageException("--out: " + nearest + " is not a folder that can be written to");
    }
    for (Path file : outputs(folder)) {
      if (Files.exists(file)) {
        throw new UsageException(file + " exists, and results are never overwritten");
      }
    }
    Collection<RunResult> results = measure();
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
        .writeOut(results);
    AtomicFiles.create(folder.resolve(RESULTS), file -> file.write(json.toString(UTF_8)));
    Reports.write(List.of(folder.resolve(RESULTS)), folder);
  }

  private List<Path> outputs(Path folder) {
    List<Path> files = new ArrayList<>();
    Stream.concat(Stream.of(RESULTS), Reports.FILES.stream())
        .forEach(name -> files.add(folder.resolve(name)));
    if (given.getOutput().hasValue()) {
      files.add(Path.of(given.getOutput().get()));
    }
    if (given.getResult().hasValue()) {
      files.add(Path.of(given.getResult().get()));
    } else if (given.getResultFormat().hasValue()) {
      String extension = given.getResultFormat().get().name().toLowerCase(Locale.ROOT);
      files.add(Path.of(Defaults.RESULT_FILE_PREFIX + "." + extension));
    }
    return files;
  }

  private Collection<RunResult> measure() {
    Collection<RunResult> results;
    try {
      results = new Runner(withDefaults()).run();
    } catch (NoBenchmarksException e) {
      throw new UsageException(
          "no benchmark matches " + given.getIncludes() + "; 'triloop jmh -l' lists them", e);
    } catch (ProfilersFailedException e) {
      String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw new UsageException("-prof: " + cause + "; 'triloop jmh -lprof' lists profilers", e);
    } catch (RunnerException e) {
      throw new RunFailedException(e.getMessage() + "; JMH's log has the cause", e);
    }
    if (results.isEmpty()) {
      throw new RunFailedException("every benchmark failed; JMH's log has the causes");
    }
    return results;
  }

  private Options withDefaults() {
    ChainedOptionsBuilder options = new OptionsBuilder().parent(given);
    // By itself JMH leaves a benchmark that fails out of the results, and reports success.
    options.shouldFailOnError(given.shouldFailOnError().orElse(true));
    if (given.getProfilers().stream()
        .noneMatch(p -> List.of("gc", GCProfiler.class.getName()).contains(p.getKlass()))) {
      options.addProfiler(GCProfiler.class);
    }
    List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    if (!given.getJvm().hasValue()) {
      flags.addAll(UnsafeAccess.flags());
    }
    flags.addAll(given.getJvmArgsPrepend().orElse(List.of()));
    return options.jvmArgsPrepend(flags.toArray(String[]::new)).build();
  }
}
