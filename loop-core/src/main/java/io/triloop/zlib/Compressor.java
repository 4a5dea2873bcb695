package io.triloop.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes the gzip format (RFC 1952) or the zlib format (RFC 1950). */
final class Compressor extends Codec {
  /** The magic number, the method, no flags, no time, and an unknown operating system. */
  private static final byte[] GZIP_HEADER = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, (byte) 255};

  private final boolean gzip;
  private final int flush;
  private final Deflater deflater;
  private final CRC32 checksum = new CRC32();

  /** What is still to be written of the header, and later of the trailer. */
  private ByteBuffer framing;

  Compressor(boolean gzip, ZlibOptions options) {
    this.gzip = gzip;
    flush = options.flushEachWrite() ? Deflater.SYNC_FLUSH : Deflater.NO_FLUSH;
    deflater = new Deflater(options.level(), gzip);
    framing = ByteBuffer.wrap(GZIP_HEADER, 0, gzip ? GZIP_HEADER.length : 0);
  }

  @Override
  void convert(ByteBuffer in, ByteBuffer out, boolean endOfInput) {
    deflater.setInput(in);
    if (endOfInput) {
      deflater.finish();
    }
    while (out.hasRemaining()) {
      if (framing.hasRemaining()) {
        out.put(framing.get());
      } else if (deflater.finished()) {
        return;
      } else {
        deflate(in, out);
        if (!endOfInput && !in.hasRemaining()) {
          return;
        }
      }
    }
  }

  private void deflate(ByteBuffer in, ByteBuffer out) {
    int from = in.position();
    deflater.deflate(out, flush);
    if (gzip) {
      checksum.update(in.array(), in.arrayOffset() + from, in.position() - from);
      if (deflater.finished()) {
        framing = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        framing.putInt((int) checksum.getValue()).putInt((int) deflater.getBytesRead()).flip();
      }
    }
  }

  @Override
  long likelyOutput(int inputBytes) {
    // Even data that does not compress then takes one step. zlib holds back up to a block.
    return inputBytes + Math.min(deflater.getBytesRead(), 64 * 1024) + 64;
  }

  @Override
  void free() {
    deflater.end();
  }
}
