package io.triloop.dns;

import io.triloop.spi.AbstractRuntime;

/** Name resolution. */
public final class Dns {
  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Dns(AbstractRuntime runtime) {}
}
