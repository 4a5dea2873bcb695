package io.triloop.bench.compare;

import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a comparison is asked to do. Each method changes this plan and returns it. */
public final class Plan {
  private static final long SMALLEST_HEAP = 16 << 20;

  final Map<String, Scenario> scenarios = new LinkedHashMap<>();
  final Map<String, Contender> contenders = new LinkedHashMap<>();
  final List<String> listed;
  final List<String> chosenScenarios = new ArrayList<>();
  final List<String> chosenContenders = new ArrayList<>();
  final Map<String, String> details = new LinkedHashMap<>();
  final Privacy privacy = new Privacy();
  Profile profile = Profile.QUICK;
  List<Jdk> jdks = List.of(Jdk.current());
  int cores = 1;
  long heapBytes = 512 << 20;
  @Nullable Collector collector;
  long seed;
  Launcher launcher = Launcher.LOCAL;
  boolean profiled;
  @Nullable String obstacle;
  Invocation invocation = new Invocation(List.of());

  /** A {@code quick} plan over the given scenarios and contenders. */
  public Plan(List<Scenario> scenarios, List<Contender> contenders) {
    scenarios.forEach(this::offer);
    contenders.forEach(this::offer);
    listed = List.copyOf(this.scenarios.keySet());
  }

  /** Adds a scenario to those that can be chosen, or replaces the one of its name. */
  public Plan offer(Scenario scenario) {
    scenarios.put(scenario.name(), scenario);
    return this;
  }

  /** Adds a contender to those that variants can name, or replaces the one of its id. */
  public Plan offer(Contender contender) {
    contenders.put(contender.id(), contender);
    return this;
  }

  /** Offers a scenario and chooses it. */
  public Plan run(Scenario scenario) {
    return offer(scenario).chooseScenarios(List.of(scenario.name()));
  }

  /** Runs these, as {@code scenario} or {@code scenario/variant}, instead of the profile's. */
  public Plan chooseScenarios(List<String> names) {
    chosenScenarios.addAll(names);
    return this;
  }

  /** Runs these, in the variants that name them, instead of the profile's. */
  public Plan chooseContenders(List<String> ids) {
    chosenContenders.addAll(ids);
    return this;
  }

  public Plan profile(Profile profile) {
    this.profile = profile;
    return this;
  }

  /** Runs each Java contender on each of these. */
  public Plan jdks(List<Jdk> jdks) {
    this.jdks = List.copyOf(jdks);
    return this;
  }

  public Plan cores(int cores) {
    this.cores = cores;
    return this;
  }

  public Plan heap(long bytes) {
    heapBytes = checkedHeap(bytes);
    return this;
  }

  /** Returns a heap size, unless no JVM could serve in it. */
  public static long checkedHeap(long bytes) {
    if (bytes < SMALLEST_HEAP) {
      throw new UsageException("the heap must be at least 16MiB");
    }
    return bytes;
  }

  /** Without this, servers on one core get the serial collector and others G1. */
  public Plan collector(Collector collector) {
    this.collector = collector;
    return this;
  }

  public Plan seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Plan launcher(Launcher launcher) {
    this.launcher = launcher;
    return this;
  }

  /** Adds a trial under JFR for each Java contender. */
  public Plan profiled() {
    profiled = true;
    return this;
  }

  /** Lists every row as not run, for a reason such as a missing container engine. */
  public Plan prevent(String why) {
    obstacle = why;
    return this;
  }

  /** States a fact about the environment in the result, such as a container's image. */
  public Plan detail(String name, String value) {
    details.put(name, value);
    return this;
  }

  /** Keeps a text, such as a password, out of the result's commands, messages and logs. */
  public Plan secret(String text) {
    privacy.hide(text);
    return this;
  }

  /** The options that ask for this plan, from which the commands to rerun it are made. */
  public Plan invocation(Invocation invocation) {
    this.invocation = invocation;
    return this;
  }

  /** The contender of an id, if there is one. */
  public Optional<Contender> contender(String id) {
    return Optional.ofNullable(contenders.get(id));
  }

  public Profile profile() {
    return profile;
  }

  public int cores() {
    return cores;
  }

  public long heapBytes() {
    return heapBytes;
  }
}
