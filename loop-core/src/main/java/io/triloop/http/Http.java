package io.triloop.http;

import io.triloop.spi.AbstractRuntime;

/** HTTP. */
public final class Http {
  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Http(AbstractRuntime runtime) {}
}
