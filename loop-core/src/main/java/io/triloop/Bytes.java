package io.triloop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable, garbage-collected run of bytes. A slice shares its parent's memory. */
public final class Bytes {
  public static final Bytes EMPTY = new Bytes(new byte[0], 0, 0);

  final byte[] array;
  final int offset;
  private final int length;

  Bytes(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  /** Encodes {@code text} as UTF-8. */
  public static Bytes of(String text) {
    return RawBytes.wrap(text.getBytes(UTF_8));
  }

  /** Copies an array. */
  public static Bytes copyOf(byte[] source) {
    return RawBytes.wrap(source.clone());
  }

  /** Copies part of an array. */
  public static Bytes copyOf(byte[] source, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, source.length);
    return RawBytes.wrap(Arrays.copyOfRange(source, offset, offset + length));
  }

  /** Copies what remains in {@code source}, and advances it. */
  public static Bytes copyOf(ByteBuffer source) {
    byte[] copy = new byte[source.remaining()];
    source.get(copy);
    return RawBytes.wrap(copy);
  }

  /** Joins {@code parts} in order. */
  public static Bytes concat(Bytes... parts) {
    return concat(Arrays.asList(parts));
  }

  /** Joins {@code parts} in order. */
  public static Bytes concat(List<Bytes> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    int total = 0;
    for (Bytes part : parts) {
      total = Math.addExact(total, part.length);
    }
    byte[] joined = new byte[total];
    int at = 0;
    for (Bytes part : parts) {
      part.copyTo(joined, at);
      at += part.length;
    }
    return RawBytes.wrap(joined);
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  public byte get(int index) {
    return array[offset + Objects.checkIndex(index, length)];
  }

  /** Returns the bytes from {@code from} to the end, without copying. */
  public Bytes slice(int from) {
    return slice(from, length);
  }

  /** Returns the bytes from {@code from} up to but not including {@code to}, without copying. */
  public Bytes slice(int from, int to) {
    Objects.checkFromToIndex(from, to, length);
    if (from == to) {
      return EMPTY;
    }
    return to - from == length ? this : new Bytes(array, offset + from, to - from);
  }

  /** Copies all the bytes into {@code target}, starting at index {@code at}. */
  public void copyTo(byte[] target, int at) {
    System.arraycopy(array, offset, target, at, length);
  }

  /** Returns a copy. */
  public byte[] toByteArray() {
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  /** Returns a read-only view. */
  public ByteBuffer asByteBuffer() {
    return ByteBuffer.wrap(array, offset, length).slice().asReadOnlyBuffer();
  }

  /** Decodes the bytes as UTF-8. */
  public String text() {
    return text(UTF_8);
  }

  /** Decodes the bytes. */
  public String text(Charset charset) {
    return new String(array, offset, length, charset);
  }

  /** Returns two lower-case hexadecimal digits a byte. */
  public String hex() {
    return HexFormat.of().formatHex(array, offset, offset + length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that
        && Arrays.equals(
            array, offset, offset + length, that.array, that.offset, that.offset + that.length);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(array, offset, length).hashCode();
  }

  @Override
  public String toString() {
    int shown = Math.min(length, 32);
    return "Bytes[" + length + ": " + slice(0, shown).hex() + (shown < length ? "...]" : "]");
  }
}
