package io.triloop.zlib;

import java.util.zip.CRC32;

/** Checks and skips a gzip member's header, a byte at a time, since input is cut anywhere. */
final class GzipHeader {
  private static final int FIXED_BYTES = 10;
  private static final int RESERVED_FLAGS = 0xe0;

  /** The parts in order, each with the flag that says it is there. */
  private enum Part {
    FIXED(0),
    EXTRA(4),
    NAME(8),
    COMMENT(16),
    CHECKSUM(2),
    END(0);

    final int flag;

    Part(int flag) {
      this.flag = flag;
    }
  }

  private final CRC32 checksum = new CRC32();
  private Part part = Part.FIXED;
  private int flags;
  private int index;

  /** The little-endian number in the part's first two bytes. */
  private int number;

  boolean isComplete() {
    return part == Part.END;
  }

  void accept(int octet) {
    if (part != Part.CHECKSUM) {
      checksum.update(octet);
    }
    number |= index < 2 ? octet << (Byte.SIZE * index) : 0;
    // Only a name or a comment gets this long, and neither needs the count.
    index = Math.min(index + 1, 1 << 20);
    boolean endsPart =
        switch (part) {
          case FIXED -> acceptFixed(octet);
          case EXTRA -> index == 2 + number;
          case NAME, COMMENT -> octet == 0;
          case CHECKSUM, END -> index == 2;
        };
    if (endsPart) {
      require(
          part != Part.CHECKSUM || number == (checksum.getValue() & 0xffff),
          "the gzip header's checksum is wrong");
      nextPart();
    }
  }

  private boolean acceptFixed(int octet) {
    switch (index) {
      case 1, 2 -> require(octet == (index == 1 ? 0x1f : 0x8b), "not in gzip format");
      case 3 -> require(octet == 8, "unknown compression method");
      case 4 -> {
        require((octet & RESERVED_FLAGS) == 0, "unknown flags in the gzip header");
        flags = octet;
      }
      default -> {}
    }
    return index == FIXED_BYTES;
  }

  private void nextPart() {
    index = 0;
    number = 0;
    for (Part later : Part.values()) {
      if (later.compareTo(part) > 0 && (later == Part.END || (flags & later.flag) != 0)) {
        part = later;
        return;
      }
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Decompressor.corrupt(otherwise);
    }
  }
}
