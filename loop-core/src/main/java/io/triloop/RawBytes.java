package io.triloop;

import java.util.Objects;

/**
 * Moves between {@link Bytes} and arrays without copying, for codecs and adapters. The caller
 * promises that nobody writes to the shared range again.
 */
public final class RawBytes {
  private RawBytes() {}

  /** Takes ownership of {@code array}. */
  public static Bytes wrap(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  /** Takes ownership of a range of {@code array}. */
  public static Bytes wrap(byte[] array, int offset, int length) {
    return new Bytes(array, Objects.checkFromIndexSize(offset, length, array.length), length);
  }

  /** Returns the array behind {@code bytes}, which begin at {@link #offset}. */
  public static byte[] array(Bytes bytes) {
    return bytes.array;
  }

  /** Returns where {@code bytes} begin in their {@link #array}. */
  public static int offset(Bytes bytes) {
    return bytes.offset;
  }
}
