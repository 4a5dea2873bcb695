package io.triloop.zlib;

/**
 * How to compress and decompress.
 *
 * @param level from 0 (store) and 1 (fastest) to 9 (smallest); 6 by default
 * @param maxOutputBytes the most that decompressing a whole buffer may give; 256 MiB by default.
 *     Transforms hold little at a time, and have no limit
 * @param flushEachWrite whether a compressing transform gives out all that it was written at once,
 *     as a live feed needs, at some cost in size; false by default
 */
public record ZlibOptions(int level, int maxOutputBytes, boolean flushEachWrite) {
  public static final ZlibOptions DEFAULTS = new ZlibOptions(6, 256 << 20, false);

  public ZlibOptions {
    if (level < 0 || level > 9) {
      throw new IllegalArgumentException("the level must be from 0 to 9, not " + level);
    }
    if (maxOutputBytes < 0) {
      throw new IllegalArgumentException("maxOutputBytes cannot be negative: " + maxOutputBytes);
    }
  }

  public ZlibOptions withLevel(int wanted) {
    return new ZlibOptions(wanted, maxOutputBytes, flushEachWrite);
  }

  public ZlibOptions withMaxOutputBytes(int limit) {
    return new ZlibOptions(level, limit, flushEachWrite);
  }

  public ZlibOptions withFlushEachWrite(boolean flush) {
    return new ZlibOptions(level, maxOutputBytes, flush);
  }
}
