package io.triloop.reports.result;

/** The flags that verdicts depend on. Any other word may be a flag too, and is shown as it is. */
public final class Flags {
  /** The load generator could not keep up, so the server may be able to do more. */
  public static final String GENERATOR_LIMITED = "generator-limited";

  /** The backend could not keep up, so the server may be able to do more. */
  public static final String BACKEND_LIMITED = "backend-limited";

  /** Warm-up reached its cap before the speed was steady. */
  public static final String NEVER_SETTLED = "never-settled";

  private Flags() {}
}
