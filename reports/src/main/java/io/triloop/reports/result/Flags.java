package io.triloop.reports.result;

/** The flags that a report explains. Any other word may be a flag too, and is shown as it is. */
public final class Flags {
  /** The load generator could not keep up, so the server may be able to do more. */
  public static final String GENERATOR_LIMITED = "generator-limited";

  /** The backend could not keep up, so the server may be able to do more. */
  public static final String BACKEND_LIMITED = "backend-limited";

  /** Warm-up reached its cap before the speed was steady. */
  public static final String NEVER_SETTLED = "never-settled";

  /** Other processes, or a hypervisor, took the server's CPUs. */
  public static final String DISTURBED = "disturbed";

  /** Some responses had the wrong status or body. */
  public static final String WRONG_RESPONSES = "wrong-responses";

  /** The server was still slow when the trial of an overload ended. */
  public static final String NEVER_RECOVERED = "never-recovered";

  /** Derived from a common step: over 1% of its requests went unanswered. */
  public static final String NOT_SUSTAINED = "load-not-sustained";

  /** Derived from a capacity of 0: no load that was tried met the latency target. */
  public static final String TARGET_MISSED = "target-missed";

  private Flags() {}

  /** What a flag tells a reader, in a sentence; empty for one that is not listed here. */
  public static String meaning(String flag) {
    return switch (flag) {
      case GENERATOR_LIMITED ->
          "The load generator could not keep to its schedule. The server may be able to do more, and the latencies include the generator's delay.";
      case BACKEND_LIMITED ->
          "The backend could not keep up, so the server may be able to do more.";
      case NEVER_SETTLED -> "Warm-up reached its cap before the speed was steady.";
      case DISTURBED ->
          "Other processes, or a hypervisor, took the server's CPUs during a trial. Its latencies are left out if the contender has two other rounds without this flag.";
      case WRONG_RESPONSES -> "Some responses had the wrong status or body.";
      case NEVER_RECOVERED -> "The server was still slow when the trial ended.";
      case NOT_SUSTAINED -> "Over 1% of the scheduled requests went unanswered.";
      case TARGET_MISSED ->
          "In at least one round, no load that was tried met the latency target. Such a round counts as 0.";
      default -> "";
    };
  }
}
