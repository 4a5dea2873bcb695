package io.triloop.reports.testing;

import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Contender.Role;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.result.NotRun;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.result.Series;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Seeded, made-up results whose truth is known. */
public final class Samples {
  public static final Environment MACHINE =
      new Environment(
          "Linux 6.8 aarch64", "Made-up processor", 2, 1, true, Map.of("commit", "0123abc"));
  public static final Scenario PLAINTEXT =
      Scenario.of("plaintext", "", "What does a request cost?").withP99TargetMs(10);

  private static final List<String> RUNTIMES = List.of("loop", "reactor", "vthread");

  private Samples() {}

  /** A contender of one of the three runtimes. */
  public static Contender runtime(String name) {
    return contender(name, name, Role.RUNTIME, null);
  }

  /** A contender in any role. */
  public static Contender contender(String id, String runtime, Role role, String controlOf) {
    String style = runtime.equals("vthread") ? "blocking" : "promise";
    return new Contender(id, runtime, role, style, "The " + id + " server", "21.0.7", controlOf);
  }

  /** A finished run that gives verdicts. */
  public static Result result(
      List<Contender> contenders, List<Scenario> scenarios, List<Trial> trials) {
    Run run =
        new Run(
            "quick",
            true,
            3,
            42,
            "triloop compare --seed 42",
            "2026-06-01T10:00:00Z",
            "2026-06-01T10:12:00Z");
    return new Result(run, MACHINE, contenders, scenarios, trials, List.of());
  }

  /** {@link #PLAINTEXT} on the three runtimes. */
  public static Result plaintext(List<Trial> trials) {
    return result(RUNTIMES.stream().map(Samples::runtime).toList(), List.of(PLAINTEXT), trials);
  }

  /** A trial of {@link #PLAINTEXT} for each round, with these microseconds of CPU a request. */
  public static List<Trial> cpu(String contender, double... micros) {
    return IntStream.range(0, micros.length)
        .mapToObj(
            i ->
                Trial.builder("plaintext", contender, i + 1)
                    .step(common(10_000, micros[i], 1).build())
                    .build())
        .toList();
  }

  /** The trials of several contenders together. */
  @SafeVarargs
  public static List<Trial> all(List<Trial>... trials) {
    List<Trial> all = new ArrayList<>();
    for (List<Trial> some : trials) {
      all.addAll(some);
    }
    return all;
  }

  /** Five seconds at the common rate, all answered, with a p99 of about {@code p99Ms}. */
  public static Step.Builder common(double rate, double cpuMicros, double p99Ms) {
    return step(Step.Kind.COMMON, rate, cpuMicros, p99Ms);
  }

  private static Step.Builder step(Step.Kind kind, double rate, double cpuMicros, double p99Ms) {
    long requests = (long) (5 * rate);
    Histogram latency = new Histogram(2);
    double[][] tail = {
      {0.1, 0.3}, {0.2, 0.4}, {0.35, 0.2}, {0.6, 0.07}, {1, 0.025}, {2, 0.0045}, {5, 0.0005}
    };
    for (double[] part : tail) {
      latency.recordValueWithCount((long) (part[0] * p99Ms * 1e6), (long) (part[1] * requests));
    }
    return Step.builder(kind, rate, 5)
        .connections(128)
        .counts(requests, requests, 0)
        .latency(latency)
        .serverCpuSeconds(cpuMicros * requests / 1e6)
        .allocatedBytes((long) (cpuMicros * 90 * requests))
        .generatorCpu(Math.min(1, rate / 200_000))
        .sendLagP99Ms(0.08);
  }

  /** A run in which every text that a user can choose is this one, or begins with it. */
  public static Result named(String text) {
    List<Contender> contenders =
        Stream.of("a", "b")
            .map(id -> new Contender(text + id, id, Role.RUNTIME, text, text, text, null))
            .toList();
    Scenario scenario =
        Scenario.of(text, "", text)
            .withP99TargetMs(10)
            .withNotes(List.of(text))
            .withParameters(Map.of(text, text))
            .withCommand(text)
            .withWorkload(new Scenario.Workload(1000, List.of(text), List.of(text)));
    List<Trial> trials = new ArrayList<>();
    for (Contender contender : contenders) {
      trials.add(
          Trial.builder(text, contender.id(), 1)
              .step(common(1000, 5, 1).flag(text).build())
              .metric(new Metric(text, 1, text, Better.LOWER, true))
              .series(new Series(text, text, List.of(1.0, 2.0), List.of(3.0, 4.0)))
              .equalSettings(Map.of(text, text))
              .check(text, true, text)
              .build());
      trials.add(Trial.builder(text, contender.id(), 2).failure(text, text).build());
    }
    return result(contenders, List.of(scenario), trials);
  }

  /** A run with something for every part of the report. */
  public static Result everything() {
    Random random = new Random(7);
    List<Contender> contenders = new ArrayList<>(RUNTIMES.stream().map(Samples::runtime).toList());
    contenders.add(contender("reactor-vt", "reactor", Role.VARIANT, null));
    contenders.add(contender("loop-again", "loop", Role.SELF_CONTROL, "loop"));
    contenders.add(contender("reactor-native", "reactor", Role.NATIVE_CONTROL, "reactor"));
    contenders.add(contender("node", "node", Role.REFERENCE, null));
    // For each scenario, the true CPU per request of each contender; 0 if it does not run.
    Map<Scenario, List<Double>> truths = new LinkedHashMap<>();
    truths.put(
        PLAINTEXT
            .withNotes(List.of("This compares whole HTTP stacks."))
            .withParameters(Map.of("connections", "128")),
        List.of(4.5, 9.8, 7.4, 0.0, 0.0, 9.3, 23.0));
    truths.put(
        Scenario.of("wait", "", "Many requests each wait 20 ms: how many can I hold?")
            .withP99TargetMs(50),
        List.of(8.0, 14.0, 12.0, 0.0, 8.0));
    truths.put(
        Scenario.of("file", "small", "What does reading a small file cost?")
            .withP99TargetMs(20)
            .withCommand("triloop compare --scenario file"),
        List.of(31.0, 44.0, 22.0, 38.0));
    truths.put(
        Scenario.of("cpu-mix", "inline", "What happens to the others when 1% burn CPU?")
            .withP99TargetMs(50)
            .withSynthetic(true),
        List.of(105.0, 130.0, 105.0));
    truths.put(
        Scenario.of("workload", "checkout", "Which runtime suits my service?")
            .withP99TargetMs(2.4)
            .withWorkload(
                new Scenario.Workload(2000, List.of("80% browse", "20% pay"), List.of("TLS"))),
        List.of(150.0, 240.0, 170.0));
    for (double wait : List.of(0.0, 5.0, 50.0)) {
      for (double burn : List.of(0.0, 100.0, 1000.0)) {
        truths.put(
            Scenario.of("crossover", wait + "-" + burn, "Who leads here?")
                .withCell(new Scenario.Cell(wait, burn)),
            List.of(6 + burn + wait / 2, 14 + burn + wait / 2, 12 + burn));
      }
    }
    List<Trial> trials = new ArrayList<>();
    truths.forEach(
        (scenario, cpu) -> {
          for (int round = 1; round <= 3; round++) {
            for (int i = 0; i < cpu.size(); i++) {
              if (cpu.get(i) > 0) {
                trials.add(
                    trial(scenario, contenders.get(i), round, cpu.get(i), cpu.get(1), random));
              }
            }
          }
        });
    List<Scenario> scenarios = new ArrayList<>(truths.keySet());
    scenarios.add(4, Scenario.of("idle", "", "What does an idle connection cost?"));
    for (int round = 1; round <= 3; round++) {
      trials.add(idle("loop", round, 900).build());
      trials.add(idle("reactor", round, 2300).equalSettings(Map.of("backlog", "50")).build());
      trials.add(
          idle("vthread", round, 0)
              .failure("out of memory", "java.lang.OutOfMemoryError: Java heap space")
              .build());
    }
    trials.add(
        Trial.builder("wait", "vthread", 1)
            .profile(new Trial.Profile("flame graphs/wait.html", "wait.jfr", 3))
            .build());
    Result base = result(contenders, scenarios, trials);
    return new Result(
        base.run(),
        MACHINE,
        contenders,
        scenarios,
        trials,
        List.of(new NotRun("database", "needs Docker or --db-url")));
  }

  private static Trial.Builder idle(String contender, int round, double bytes) {
    return Trial.builder("idle", contender, round)
        .equalSettings(Map.of("backlog", "4096"))
        .metric(new Metric("Heap per idle connection", bytes + round, "B", Better.LOWER, true));
  }

  private static Trial trial(
      Scenario scenario,
      Contender contender,
      int round,
      double trueCpu,
      double slowest,
      Random random) {
    double cpu = trueCpu * Math.exp(0.012 * random.nextGaussian());
    double capacity = 0.9e6 / cpu * Math.exp(0.02 * random.nextGaussian());
    double rate =
        scenario.workload() == null
            ? Math.round(200 / slowest * 10) * 100
            : scenario.workload().rate();
    Trial.Builder trial =
        Trial.builder(scenario.id(), contender.id(), round)
            .equalSettings(Map.of("backlog", "4096"))
            .ownSettings(Map.of("pool", contender.runtime().equals("loop") ? "4" : "unbounded"))
            .check("responses", true, "all had the expected body")
            .memory(
                new Trial.Memory(
                    (long) (Math.sqrt(cpu) * 2e6), 4L << 20, (long) (150e6 + cpu * 1e5)))
            .step(common(rate, cpu, Math.sqrt(cpu) / 6).build());
    if (scenario.cell() != null) {
      return trial.build();
    }
    boolean limited = capacity > 170_000;
    for (double share : List.of(0.6, 0.8, 1.0, 1.1)) {
      double p99 =
          scenario.p99TargetMs()
              * Math.pow(share, share > 1 ? 30 : 4)
              * Math.exp(0.2 * random.nextGaussian());
      Step.Builder step = step(Step.Kind.CURVE, Math.rint(share * 0.9e6 / trueCpu), cpu, p99);
      trial.step((limited && share >= 1 ? step.flag(Flags.GENERATOR_LIMITED) : step).build());
    }
    List<Double> seconds = IntStream.rangeClosed(1, 12).mapToObj(i -> i / 2.0).toList();
    return trial
        .step(step(Step.Kind.PEAK, 1.1 * capacity, cpu, 3).build())
        .capacity(capacity, limited ? Flags.GENERATOR_LIMITED : null)
        .series(
            new Series(
                "Warm-up throughput",
                "req/s",
                seconds,
                seconds.stream().map(s -> capacity * (1 - Math.exp(-s))).toList()))
        .build();
  }
}
