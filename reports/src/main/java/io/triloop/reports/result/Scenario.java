package io.triloop.reports.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of the comparison. Make one with {@link #of} and the {@code with} methods.
 *
 * @param name such as {@code cpu-mix}
 * @param variant such as {@code offloaded}; empty if there is just one
 * @param question what an architect learns from it
 * @param p99TargetMs the latency within which capacity counts; null if it has no capacity
 * @param synthetic whether the load is of a kind that real clients do not send
 * @param notes what a reader must know, such as that an HTTP verdict compares whole stacks
 * @param command reruns this scenario alone; null if only the whole run's command does
 * @param cell its place, if it is a cell of the crossover map
 * @param workload the user's requirement, if it measures one
 */
public record Scenario(
    String name,
    String variant,
    String question,
    Map<String, String> parameters,
    @Nullable Double p99TargetMs,
    boolean synthetic,
    List<String> notes,
    @Nullable String command,
    @Nullable Cell cell,
    @Nullable Workload workload) {

  public Scenario {
    parameters = Copies.ordered(parameters);
    notes = List.copyOf(notes);
  }

  /** A place on the crossover map: how long each request waits, and how much CPU it burns. */
  public record Cell(double waitMs, double cpuMicros) {}

  /**
   * What a user needs of a service. Its target is the scenario's, its cores and heap are among the
   * parameters, and each trial has a {@link Step.Kind#COMMON} step at its rate.
   *
   * @param rate requests a second
   * @param mix a line for each kind of request
   * @param notTested what the measurement says nothing about
   */
  public record Workload(double rate, List<String> mix, List<String> notTested) {
    public Workload {
      mix = List.copyOf(mix);
      notTested = List.copyOf(notTested);
    }
  }

  /** A scenario with nothing else stated. */
  public static Scenario of(String name, String variant, String question) {
    return new Scenario(
        name, variant, question, Map.of(), null, false, List.of(), null, null, null);
  }

  /** What trials call it: {@code name}, or {@code name/variant}. */
  public String id() {
    return variant.isEmpty() ? name : name + "/" + variant;
  }

  public Scenario withParameters(Map<String, String> value) {
    return new Scenario(
        name, variant, question, value, p99TargetMs, synthetic, notes, command, cell, workload);
  }

  public Scenario withP99TargetMs(double value) {
    return new Scenario(
        name, variant, question, parameters, value, synthetic, notes, command, cell, workload);
  }

  public Scenario withSynthetic(boolean value) {
    return new Scenario(
        name, variant, question, parameters, p99TargetMs, value, notes, command, cell, workload);
  }

  public Scenario withNotes(List<String> value) {
    return new Scenario(
        name,
        variant,
        question,
        parameters,
        p99TargetMs,
        synthetic,
        value,
        command,
        cell,
        workload);
  }

  public Scenario withCommand(String value) {
    return new Scenario(
        name, variant, question, parameters, p99TargetMs, synthetic, notes, value, cell, workload);
  }

  public Scenario withCell(Cell value) {
    return new Scenario(
        name,
        variant,
        question,
        parameters,
        p99TargetMs,
        synthetic,
        notes,
        command,
        value,
        workload);
  }

  public Scenario withWorkload(Workload value) {
    return new Scenario(
        name, variant, question, parameters, p99TargetMs, synthetic, notes, command, cell, value);
  }
}
