package io.triloop.reports.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One contender in one scenario, once, in a fresh process. Make one with {@link #builder}.
 *
 * @param scenario a {@link Scenario#id}
 * @param contender a {@link Contender#id}
 * @param round from 1; trials of one round are paired
 * @param failure null if it ran to its end
 * @param equalSettings effective settings that must be the same for every contender that states
 *     them; the fairness audit compares them by name
 * @param ownSettings effective settings that belong to its model, such as the size of its pool
 * @param checks that it did its work; a trial with a failed check counts in no figure
 * @param flags that qualify the whole trial; see {@link Flags}
 * @param profile present if it ran under a profiler; it then counts in no figure
 */
public record Trial(
    String scenario,
    String contender,
    int round,
    @Nullable Failure failure,
    Map<String, String> equalSettings,
    Map<String, String> ownSettings,
    List<Step> steps,
    @Nullable Capacity capacity,
    @Nullable Memory memory,
    List<Metric> metrics,
    List<Series> series,
    List<Check> checks,
    List<String> flags,
    @Nullable Profile profile) {

  public Trial {
    equalSettings = Copies.ordered(equalSettings);
    ownSettings = Copies.ordered(ownSettings);
    steps = List.copyOf(steps);
    metrics = List.copyOf(metrics);
    series = List.copyOf(series);
    checks = List.copyOf(checks);
    flags = List.copyOf(flags);
  }

  /** Whether something else had the server's CPUs for part of the time. */
  public boolean disturbed() {
    return flags.contains(Flags.DISTURBED);
  }

  /** Why a trial ended early, in a line, and the end of its server's log. */
  public record Failure(String reason, String log) {}

  /**
   * The highest rate that met the p99 target.
   *
   * @param rate requests a second; 0 if no rate met it
   * @param limitedBy null if the server was the limit. Otherwise the rate is a lower bound, and
   *     this is the flag that says why, such as {@link Flags#GENERATOR_LIMITED}.
   */
  public record Capacity(double rate, @Nullable String limitedBy) {}

  /** The server's memory after the common step. Each part is null where it is unknown. */
  public record Memory(
      @Nullable Long liveHeapBytes, @Nullable Long directBytes, @Nullable Long rssBytes) {}

  /** Evidence that a trial did its work, with the figures in {@code detail}. */
  public record Check(String name, boolean passed, String detail) {}

  /**
   * What a profiler saw.
   *
   * @param flameGraph a file, relative to the result's folder
   * @param recording likewise, the JFR file
   * @param pinnedEvents how often a virtual thread was pinned to its carrier
   */
  public record Profile(
      @Nullable String flameGraph, @Nullable String recording, long pinnedEvents) {}

  /** Whether its figures count: it ended, passed its checks, and ran with no profiler. */
  public boolean counts() {
    return failure == null && profile == null && checks.stream().allMatch(Check::passed);
  }

  /** Starts a trial. */
  public static Builder builder(String scenario, String contender, int round) {
    return new Builder(scenario, contender, round);
  }

  /** Collects a trial's figures. Each method sets, or adds to, the component of its name. */
  public static final class Builder {
    private final String scenario;
    private final String contender;
    private final int round;
    private final Map<String, String> equalSettings = new LinkedHashMap<>();
    private final Map<String, String> ownSettings = new LinkedHashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Metric> metrics = new ArrayList<>();
    private final List<Series> series = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private final List<String> flags = new ArrayList<>();
    private @Nullable Failure failure;
    private @Nullable Capacity capacity;
    private @Nullable Memory memory;
    private @Nullable Profile profile;

    private Builder(String scenario, String contender, int round) {
      this.scenario = scenario;
      this.contender = contender;
      this.round = round;
    }

    public Builder failure(String reason, String log) {
      failure = new Failure(reason, log);
      return this;
    }

    public Builder equalSettings(Map<String, String> settings) {
      equalSettings.putAll(settings);
      return this;
    }

    public Builder ownSettings(Map<String, String> settings) {
      ownSettings.putAll(settings);
      return this;
    }

    public Builder step(Step step) {
      steps.add(step);
      return this;
    }

    public Builder capacity(double rate, @Nullable String limitedBy) {
      capacity = new Capacity(rate, limitedBy);
      return this;
    }

    public Builder memory(Memory value) {
      memory = value;
      return this;
    }

    public Builder metric(Metric metric) {
      metrics.add(metric);
      return this;
    }

    public Builder series(Series one) {
      series.add(one);
      return this;
    }

    public Builder check(String name, boolean passed, String detail) {
      checks.add(new Check(name, passed, detail));
      return this;
    }

    public Builder flag(String flag) {
      flags.add(flag);
      return this;
    }

    public Builder profile(Profile value) {
      profile = value;
      return this;
    }

    public Trial build() {
      return new Trial(
          scenario,
          contender,
          round,
          failure,
          equalSettings,
          ownSettings,
          steps,
          capacity,
          memory,
          metrics,
          series,
          checks,
          flags,
          profile);
    }
  }
}
