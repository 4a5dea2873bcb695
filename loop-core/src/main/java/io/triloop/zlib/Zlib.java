package io.triloop.zlib;

import io.triloop.spi.AbstractRuntime;

/** Compression. */
public final class Zlib {
  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Zlib(AbstractRuntime runtime) {}
}
