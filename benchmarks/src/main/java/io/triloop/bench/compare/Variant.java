package io.triloop.bench.compare;

import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One row of a comparison: a load, a target, and who takes part. Each method that takes an argument
 * changes this variant and returns it.
 */
public final class Variant {
  private static final List<String> RUNTIMES = List.of("loop", "reactor", "vthread");

  private final String name;
  private final List<String> contenders = new ArrayList<>(RUNTIMES);
  private final List<String> always = new ArrayList<>();
  private final List<String> serverArguments = new ArrayList<>();
  private final Map<String, Duration> ownTargets = new LinkedHashMap<>();
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private Traffic traffic = Traffic.http(Request.get("/plaintext").expecting("Hello, World!"));
  private @Nullable Duration target;
  private double rate = 1000;
  private boolean rateIsRequired;
  private boolean quick;
  private boolean synthetic;
  private boolean manyCores;
  private UnaryOperator<io.triloop.reports.result.Scenario> row = UnaryOperator.identity();

  private Variant(String name) {
    this.name = name;
  }

  /** A variant that sends {@code /plaintext} to the three runtimes, until told otherwise. */
  public static Variant named(String name) {
    return new Variant(name);
  }

  /** The variant of a scenario that has just one. */
  public static Variant only() {
    return new Variant("");
  }

  /**
   * What is sent. Give it more connections than the highest likely rate times a request's latency,
   * or they will be the limit.
   */
  public Variant sending(Traffic traffic) {
    this.traffic = traffic;
    return this;
  }

  /** The p99 latency within which capacity counts. Without one, capacity is not measured. */
  public Variant within(Duration p99) {
    target = p99;
    return this;
  }

  /** Holds one class of request to a p99 of its own, and leaves it out of the row's latency. */
  public Variant allowing(String requestName, Duration p99) {
    ownTargets.put(requestName, p99);
    return this;
  }

  /**
   * The common rate, at which CPU per request is measured. Choose about half of what the slowest
   * contender does on one core. If one proves too slow for it, it is lowered for all.
   */
  public Variant at(double requestsPerSecond) {
    rate = requestsPerSecond;
    rateIsRequired = false;
    return this;
  }

  /** Like {@link #at}, but never lowered: a contender that is too slow is seen to fail. */
  public Variant atExactly(double requestsPerSecond) {
    rate = requestsPerSecond;
    rateIsRequired = true;
    return this;
  }

  /** Adds contenders to the three runtimes. They run in {@code full}, or when asked for. */
  public Variant alsoOn(String... ids) {
    contenders.addAll(List.of(ids));
    return this;
  }

  /** Adds contenders that run in every profile, since the answer would be unfair without them. */
  public Variant alwaysAlsoOn(String... ids) {
    always.addAll(List.of(ids));
    return alsoOn(ids);
  }

  /** Replaces the three runtimes. */
  public Variant onlyOn(String... ids) {
    contenders.clear();
    return alsoOn(ids);
  }

  /** Adds to every contender's command line. */
  public Variant serverArguments(String... arguments) {
    serverArguments.addAll(List.of(arguments));
    return this;
  }

  /** Makes it part of {@code smoke} and {@code quick}. */
  public Variant inQuick() {
    quick = true;
    return this;
  }

  /** Labels the load as one that real clients do not send. */
  public Variant synthetic() {
    synthetic = true;
    return this;
  }

  /** Gives the server half of the machine's CPUs. With fewer than 4, it is listed as not run. */
  public Variant onManyCores() {
    manyCores = true;
    return this;
  }

  /** States a fact of the load in the report. */
  public Variant parameter(String name, Object value) {
    parameters.put(name, value.toString());
    return this;
  }

  /** Tells the report's reader something that they must know. */
  public Variant note(String text) {
    notes.add(text);
    return this;
  }

  /** Changes the row in the result, to place it on the crossover map for one. */
  public Variant reportedAs(UnaryOperator<io.triloop.reports.result.Scenario> change) {
    row = change;
    return this;
  }

  public String name() {
    return name;
  }

  public List<String> contenders() {
    return List.copyOf(contenders);
  }

  public Traffic traffic() {
    return traffic;
  }

  public @Nullable Duration target() {
    return target;
  }

  public double rate() {
    return rate;
  }

  public boolean isInQuick() {
    return quick;
  }

  List<String> arguments() {
    return serverArguments;
  }

  Map<String, Duration> ownTargets() {
    return ownTargets;
  }

  Map<String, String> parameters() {
    return parameters;
  }

  List<String> notes() {
    return notes;
  }

  boolean alwaysRuns(String contender) {
    return always.contains(contender);
  }

  boolean hasAllRuntimes() {
    return contenders.containsAll(RUNTIMES);
  }

  boolean rateIsRequired() {
    return rateIsRequired;
  }

  boolean isSynthetic() {
    return synthetic;
  }

  public boolean needsManyCores() {
    return manyCores;
  }

  UnaryOperator<io.triloop.reports.result.Scenario> rowChange() {
    return row;
  }
}
