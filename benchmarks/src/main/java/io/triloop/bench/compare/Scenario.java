package io.triloop.bench.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One question that an architect has, and how to answer it. The first three methods are enough for
 * the standard procedure: warm-up, capacity at the target, CPU at the common rate, and memory.
 */
public interface Scenario {
  /** What {@code --scenario} calls it. */
  String name();

  String question();

  /** Its rows in the report. */
  List<Variant> variants();

  /** What it needs beyond a JDK, for {@code list}. */
  default String needs() {
    return "";
  }

  /** Why it cannot run here, and what it would take. The report lists it as not run. */
  default Optional<String> unavailable() {
    return Optional.empty();
  }

  /**
   * Sets up what all trials of a variant share: files, a backend, a database. If this throws, the
   * variant is listed as not run, with the exception's message.
   */
  default void prepare(Fixture fixture) throws IOException {}

  /**
   * Measures one server, which has just said that it listens. If this throws, the trial is recorded
   * as failed.
   */
  default void measure(TrialRun trial) throws IOException {
    trial.warmUp();
    trial.findCapacity();
    trial.runAtCommonRate();
  }

  /** After {@link #measure}, records evidence that the trial did the work that it claims. */
  default void check(TrialRun trial) throws IOException {}

  /** About how long {@link #measure} takes. Override both or neither. */
  default Duration estimate(Variant variant, Profile profile) {
    return profile.standardTrial(variant.target());
  }
}
