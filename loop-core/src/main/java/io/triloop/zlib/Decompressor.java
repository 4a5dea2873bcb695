package io.triloop.zlib;

import io.triloop.AsyncException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads one zlib stream, or any number of gzip members. Only zeros may follow, as padding. */
final class Decompressor extends Codec {
  private enum State {
    HEADER,
    BODY,
    TRAILER,
    BETWEEN_MEMBERS,
    PADDING
  }

  private final boolean gzip;
  private final Inflater inflater;
  private final CRC32 checksum = new CRC32();
  private final ByteBuffer trailer = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private GzipHeader header = new GzipHeader();
  private State state;

  Decompressor(boolean gzip) {
    this.gzip = gzip;
    inflater = new Inflater(gzip);
    state = gzip ? State.HEADER : State.BODY;
  }

  @Override
  void convert(ByteBuffer in, ByteBuffer out, boolean endOfInput) {
    while (out.hasRemaining()) {
      if (state == State.BODY) {
        inflate(in, out);
      }
      if (!in.hasRemaining()) {
        break;
      }
      if (state != State.BODY) {
        acceptFraming(in.get());
      }
    }
    boolean whole = state == State.BETWEEN_MEMBERS || state == State.PADDING;
    if (endOfInput && out.hasRemaining() && !whole) {
      throw new AsyncException("Z_BUF_ERROR", "unexpected end of the compressed data");
    }
  }

  private void inflate(ByteBuffer in, ByteBuffer out) {
    int from = out.position();
    inflater.setInput(in);
    try {
      inflater.inflate(out);
    } catch (DataFormatException e) {
      throw corrupt(String.valueOf(e.getMessage()));
    }
    if (inflater.needsDictionary()) {
      throw new AsyncException("Z_NEED_DICT", "the data was compressed with a preset dictionary");
    }
    if (gzip) {
      checksum.update(out.array(), out.arrayOffset() + from, out.position() - from);
    }
    if (inflater.finished()) {
      state = gzip ? State.TRAILER : State.PADDING;
    }
  }

  private void acceptFraming(byte octet) {
    if (state == State.BETWEEN_MEMBERS) {
      state = octet == 0x1f ? State.HEADER : State.PADDING;
    }
    if (state == State.HEADER) {
      header.accept(Byte.toUnsignedInt(octet));
      state = header.isComplete() ? State.BODY : state;
    } else if (state == State.TRAILER) {
      if (!trailer.put(octet).hasRemaining()) {
        endMember();
      }
    } else if (octet != 0) {
      throw corrupt("other data follows the compressed data");
    }
  }

  private void endMember() {
    if (trailer.getInt(0) != (int) checksum.getValue()) {
      throw corrupt("incorrect data check");
    }
    if (trailer.getInt(Integer.BYTES) != (int) inflater.getBytesWritten()) {
      throw corrupt("incorrect length check");
    }
    inflater.reset();
    checksum.reset();
    trailer.clear();
    header = new GzipHeader();
    state = State.BETWEEN_MEMBERS;
  }

  static AsyncException corrupt(String how) {
    return new AsyncException("Z_DATA_ERROR", "cannot decompress: " + how);
  }

  @Override
  long likelyOutput(int inputBytes) {
    return 4L * inputBytes;
  }

  @Override
  void free() {
    inflater.end();
  }
}
