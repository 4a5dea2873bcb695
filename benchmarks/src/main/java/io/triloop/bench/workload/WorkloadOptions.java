package io.triloop.bench.workload;

import io.triloop.bench.compare.Plan;
import io.triloop.bench.input.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code compare} that put a user's workload or code in place of the scenarios. */
public final class WorkloadOptions {
  private static final Duration DEFAULT_TARGET = Duration.ofMillis(100);

  @Option(
      names = "--workload",
      paramLabel = "FILE",
      description = "Measure the workload in this YAML file. The workloads folder has samples.")
  @Nullable Path file;

  @Option(
      names = "--app",
      paramLabel = "JAR",
      description = "Measure your own io.triloop.http.Application. Repeat it for further jars.")
  List<Path> jars = new ArrayList<>();

  @Option(
      names = "--app-class",
      paramLabel = "NAME",
      description = "The application's class, if the first jar has several.")
  @Nullable String className;

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "With --app and no workload, what to GET (default: /). May be repeated.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--p99",
      paramLabel = "TIME",
      description = "With --app and no workload, the latency target (default: 100ms).")
  @Nullable String target;

  /** Whether the user brought a workload or an application. */
  public boolean isGiven() {
    return file != null || !jars.isEmpty();
  }

  /**
   * Has the plan run what the user brought, if anything.
   *
   * @param overrides sets the limits that win over a workload's own
   */
  public void applyTo(Plan plan, Consumer<Plan> overrides) throws IOException {
    if (jars.isEmpty() && className != null) {
      throw new UsageException("--app-class needs --app with the jar that holds it");
    }
    if ((jars.isEmpty() || file != null) && (target != null || !paths.isEmpty())) {
      throw new UsageException("--path and --p99 are for --app without --workload");
    }
    if (!isGiven()) {
      return;
    }
    Workload workload = file == null ? null : WorkloadFile.read(file, !jars.isEmpty());
    if (workload != null) {
      workload.limit(plan);
    }
    overrides.accept(plan);

    if (jars.isEmpty() && workload != null) {
      plan.run(new ModelledWorkload(workload, plan));
      return;
    }
    OwnApplication application = OwnApplication.in(jars, className);
    plan.run(
        workload != null
            ? OwnCode.under(workload, application, plan)
            : OwnCode.getting(
                paths.isEmpty() ? List.of("/") : paths,
                target == null ? DEFAULT_TARGET : WorkloadFile.target(target),
                application,
                plan));
  }
}
