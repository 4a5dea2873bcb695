package io.triloop.bench.soak;

import java.util.SplittableRandom;

/** Bytes in which a piece that is lost, doubled or misplaced shows. */
final class Payload {
  private Payload() {}

  /** The same bytes for the same length. */
  static byte[] of(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    return bytes;
  }
}
