package io.triloop.reports.result;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import java.util.zip.InflaterInputStream;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;

/** Histograms of nanoseconds as text: HdrHistogram's compressed encoding, in Base64. */
public final class Histograms {
  private static final int MAX_DIGITS = 4;
  private static final int MAX_PAYLOAD_BYTES = 4 << 20;
  private static final int UNCOMPRESSED_PREFIX = 8;

  private Histograms() {}

  /** The text that a result file holds. */
  public static String encode(AbstractHistogram nanos) {
    ByteBuffer buffer = ByteBuffer.allocate(nanos.getNeededByteBufferCapacity());
    int length = nanos.encodeIntoCompressedByteBuffer(buffer);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
  }

  /**
   * The histogram that {@link #encode} was given.
   *
   * @throws IllegalArgumentException if it is damaged, or has over 4 significant digits
   */
  public static Histogram decode(String text) {
    try {
      byte[] bytes = Base64.getDecoder().decode(text);
      checkSize(bytes);
      return Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(bytes), 0);
    } catch (DataFormatException | IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "a latency histogram is damaged, or has over " + MAX_DIGITS + " significant digits", e);
    }
  }

  /** HdrHistogram allocates whatever its header asks for, which can be gigabytes. */
  private static void checkSize(byte[] encoded) throws IOException {
    try (var header =
        new DataInputStream(
            new InflaterInputStream(
                new ByteArrayInputStream(encoded, UNCOMPRESSED_PREFIX, encoded.length)))) {
      header.skipNBytes(Integer.BYTES); // The cookie.
      int payloadBytes = header.readInt();
      header.skipNBytes(Integer.BYTES); // The index offset.
      if (payloadBytes > MAX_PAYLOAD_BYTES || header.readInt() > MAX_DIGITS) {
        throw new IOException("too large");
      }
    }
  }
}
