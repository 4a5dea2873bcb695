package io.triloop.bench.compare;

import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.SocketLimits;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launcher;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.NotRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Plan} worked out for this machine: which rows run, with which columns, and which not.
 */
final class Agenda {
  private static final int MANY_CPUS = 4;
  private static final Duration SERVER_START = Duration.ofMillis(1500);

  /** A contender on one JDK, or its second run as the self-control. */
  record Column(String id, Contender contender, Jdk jdk, Role role, @Nullable String controlOf) {
    io.triloop.reports.result.Contender reported() {
      String description =
          role == Role.SELF_CONTROL
              ? controlOf + " a second time, to show the noise"
              : contender.description();
      return new io.triloop.reports.result.Contender(
          id,
          contender.runtime(),
          role,
          contender.style(),
          description,
          contender.isJava() ? jdk.version() : null,
          controlOf);
    }
  }

  record Row(Scenario scenario, Variant variant, int cores, List<Column> columns) {
    String id() {
      return Agenda.id(scenario, variant);
    }

    /** The columns in one round's order, which depends on nothing but the arguments and the id. */
    List<Column> order(long seed, int round) {
      List<Column> order = new ArrayList<>(columns);
      Collections.shuffle(order, new SplittableRandom((seed * 31 + id().hashCode()) * 31 + round));
      return order;
    }
  }

  final List<Row> rows = new ArrayList<>();
  final Set<NotRun> notRun = new LinkedHashSet<>();
  private final Plan plan;
  private final int cpus;
  private boolean hasSelfControl;

  /**
   * @throws UsageException if the plan names what does not exist, or asks for too many cores
   */
  Agenda(Plan plan, int cpus) {
    this.plan = plan;
    this.cpus = cpus;
    if (plan.cores < 1 || plan.cores > cpus) {
      throw new UsageException(
          "cores must be from 1 to this machine's "
              + cpus
              + ", not "
              + plan.cores
              + "; nothing is extrapolated, so give --cores or use a larger machine");
    }
    long memory = Machine.HARDWARE.getMemory().getTotal();
    if (plan.heapBytes >= memory) {
      throw new UsageException(
          "a heap of "
              + Units.formatSize(plan.heapBytes)
              + " does not fit this machine's "
              + (memory >> 20)
              + "MiB; give --heap");
    }
    List<String> chosen =
        plan.chosenContenders.stream()
            .map(id -> match("runtime", id, plan.contenders.keySet()))
            .toList();
    Map<Scenario, List<Variant>> variants = chosenVariants();
    for (String id : chosen) {
      if (variants.values().stream()
          .flatMap(List::stream)
          .noneMatch(variant -> variant.contenders().contains(id))) {
        throw new UsageException("no chosen scenario runs on " + id + "; see 'triloop list'");
      }
    }
    variants.forEach((scenario, some) -> some.forEach(variant -> add(scenario, variant, chosen)));
  }

  static String id(Scenario scenario, Variant variant) {
    return variant.name().isEmpty() ? scenario.name() : scenario.name() + "/" + variant.name();
  }

  /** Every column that some row has, in the plan's order. */
  List<Column> columns() {
    List<String> order = List.copyOf(plan.contenders.keySet());
    return rows.stream()
        .flatMap(row -> row.columns().stream())
        .distinct()
        .sorted(
            Comparator.comparing((Column column) -> column.role() == Role.SELF_CONTROL)
                .thenComparingInt(column -> order.indexOf(column.contender().id())))
        .toList();
  }

  Duration estimate(Row row) {
    return row.scenario().estimate(row.variant(), plan.profile).plus(SERVER_START);
  }

  /** The row as the result describes it. */
  io.triloop.reports.result.Scenario reported(Row row) {
    Variant variant = row.variant();
    Map<String, String> parameters = new LinkedHashMap<>(variant.parameters());
    List<String> notes = new ArrayList<>(variant.notes());
    var reported =
        io.triloop.reports.result.Scenario.of(
                row.scenario().name(), variant.name(), row.scenario().question())
            .withSynthetic(variant.isSynthetic());
    Duration target = variant.target();
    if (target != null) {
      reported = reported.withP99TargetMs(target.toNanos() / 1e6);
      parameters.putIfAbsent("connections", Integer.toString(variant.traffic().connections()));
      if (variant.traffic().pipeline() > 1) {
        parameters.putIfAbsent("pipeline", Integer.toString(variant.traffic().pipeline()));
      }
      if (!variant.traffic().echo()) {
        notes.add(
            "Over HTTP a verdict compares whole stacks, codecs included; tcp-echo compares the models alone.");
      }
    }
    variant
        .ownTargets()
        .forEach(
            (name, p99) ->
                notes.add(
                    "Latencies leave out the '"
                        + name
                        + "' requests, which must meet a p99 of "
                        + Units.formatDuration(p99)
                        + " for a rate to count as capacity."));
    if (!plan.profile.verdicts()) {
      notes.add(
          "To warm up within a second, servers ran without the optimising compiler, and so slower than they can.");
    }
    parameters.putIfAbsent("cores", Integer.toString(row.cores()));
    parameters.putIfAbsent("heap", Units.formatSize(plan.heapBytes));
    reported =
        reported
            .withParameters(plan.privacy.clean(parameters))
            .withNotes(notes.stream().map(plan.privacy::clean).toList());
    if (plan.listed.contains(row.scenario().name())) {
      reported =
          reported.withCommand(plan.invocation.with("--scenario", row.id()).command(plan.privacy));
    }
    return variant.rowChange().apply(reported);
  }

  private Map<Scenario, List<Variant>> chosenVariants() {
    Map<String, Set<String>> named = new LinkedHashMap<>();
    for (String choice : plan.chosenScenarios) {
      String[] parts = choice.split("/", 2);
      Set<String> variants =
          named.computeIfAbsent(
              match("scenario", parts[0], plan.scenarios.keySet()), name -> new LinkedHashSet<>());
      if (parts.length == 2) {
        variants.add(choice);
      }
    }
    Map<Scenario, List<Variant>> chosen = new LinkedHashMap<>();
    for (Scenario scenario : plan.scenarios.values()) {
      if (named.isEmpty() || named.containsKey(scenario.name())) {
        chosen.put(scenario, variants(scenario, named.get(scenario.name())));
      }
    }
    return chosen;
  }

  /**
   * @param named null if the scenario was not asked for by name; else the variants that were
   */
  private List<Variant> variants(Scenario scenario, @Nullable Set<String> named) {
    List<Variant> all = scenario.variants();
    if (named != null && !named.isEmpty()) {
      List<String> ids = all.stream().map(variant -> id(scenario, variant)).toList();
      List<String> wanted = named.stream().map(choice -> match("variant", choice, ids)).toList();
      return all.stream().filter(variant -> wanted.contains(id(scenario, variant))).toList();
    }
    List<Variant> quick = all.stream().filter(Variant::isInQuick).toList();
    return plan.profile.everything() || (named != null && quick.isEmpty()) ? all : quick;
  }

  private void add(Scenario scenario, Variant variant, List<String> chosen) {
    List<Contender> contenders = contenders(variant, chosen);
    if (contenders.isEmpty()) {
      return;
    }
    Optional<String> unavailable =
        plan.obstacle == null ? scenario.unavailable() : Optional.of(plan.obstacle);
    Optional<String> shortage = SocketLimits.shortage(variant.traffic().connections());
    if (unavailable.isPresent()) {
      notRun.add(new NotRun(scenario.name(), plan.privacy.clean(unavailable.get())));
    } else if (shortage.isPresent()) {
      notRun.add(new NotRun(id(scenario, variant), shortage.get()));
    } else if (variant.needsManyCores() && cpus < MANY_CPUS) {
      notRun.add(
          new NotRun(
              id(scenario, variant),
              "needs at least " + MANY_CPUS + " CPUs; this machine has " + cpus));
    } else {
      List<Column> columns = columns(contenders);
      if (!columns.isEmpty()) {
        addSelfControl(variant, columns);
        int cores = variant.needsManyCores() && plan.cores == 1 ? cpus / 2 : plan.cores;
        rows.add(new Row(scenario, variant, cores, List.copyOf(columns)));
      }
    }
  }

  private List<Contender> contenders(Variant variant, List<String> chosen) {
    List<Contender> named = new ArrayList<>();
    for (String id : variant.contenders()) {
      Contender contender = plan.contenders.get(id);
      if (contender == null) {
        throw UsageException.unknown("runtime", id, plan.contenders.keySet());
      }
      named.add(contender);
    }
    if (!chosen.isEmpty()) {
      return named.stream().filter(contender -> chosen.contains(contender.id())).toList();
    }
    // A variant that leaves out one of the three has put something in its place.
    List<Contender> runtimes =
        named.stream()
            .filter(
                contender -> contender.role() == Role.RUNTIME || variant.alwaysRuns(contender.id()))
            .toList();
    boolean extrasOnly = variant.hasAllRuntimes() && !variant.needsManyCores();
    return !plan.profile.everything() && extrasOnly ? runtimes : named;
  }

  private List<Column> columns(List<Contender> contenders) {
    List<Column> columns = new ArrayList<>();
    for (Contender contender : contenders) {
      if (!contender.isJava() && !plan.launcher.equals(Launcher.LOCAL)) {
        notRun.add(new NotRun(contender.id(), "only Java servers run in a container"));
        continue;
      }
      if (!contender.available().getAsBoolean()) {
        notRun.add(new NotRun(contender.id(), "needs " + contender.needs()));
        continue;
      }
      for (int i = 0; i < (contender.isJava() ? plan.jdks.size() : 1); i++) {
        String suffix = contender.isJava() ? suffix(i) : "";
        String controlOf = contender.controlOf() == null ? null : contender.controlOf() + suffix;
        columns.add(
            new Column(
                contender.id() + suffix, contender, plan.jdks.get(i), contender.role(), controlOf));
      }
    }
    return columns;
  }

  private String suffix(int jdk) {
    int feature = plan.jdks.get(jdk).feature();
    long earlier =
        plan.jdks.subList(0, jdk).stream().filter(other -> other.feature() == feature).count();
    return plan.jdks.size() == 1 ? "" : "@" + feature + (earlier == 0 ? "" : "-" + (earlier + 1));
  }

  private void addSelfControl(Variant variant, List<Column> columns) {
    if (hasSelfControl || !plan.profile.verdicts() || variant.target() == null) {
      return;
    }
    hasSelfControl = true;
    // Reactor seldom outruns the generator, so its control covers capacity as well as CPU.
    Column original =
        columns.stream()
            .filter(column -> column.contender().id().equals("reactor"))
            .findFirst()
            .orElse(columns.getFirst());
    columns.add(
        new Column(
            original.id() + "-again",
            original.contender(),
            original.jdk(),
            Role.SELF_CONTROL,
            original.id()));
  }

  private static String match(String kind, String given, Collection<String> choices) {
    String wanted = given.strip().toLowerCase(Locale.ROOT);
    return choices.stream()
        .filter(choice -> choice.toLowerCase(Locale.ROOT).equals(wanted))
        .findFirst()
        .orElseThrow(() -> UsageException.unknown(kind, given, choices));
  }
}
