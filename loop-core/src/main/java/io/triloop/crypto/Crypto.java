package io.triloop.crypto;

import io.triloop.spi.AbstractRuntime;

/** Key derivation, hashes and random bytes. */
public final class Crypto {
  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Crypto(AbstractRuntime runtime) {}
}
