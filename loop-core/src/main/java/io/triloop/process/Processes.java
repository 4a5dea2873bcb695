package io.triloop.process;

import io.triloop.spi.AbstractRuntime;

/** Child processes. */
public final class Processes {
  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Processes(AbstractRuntime runtime) {}
}
