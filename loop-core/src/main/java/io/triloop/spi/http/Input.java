package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.RawBytes;

/**
 * Bytes that have been received and not yet parsed. They are parsed where they lie, and copied only
 * when a message's head straddles two reads. Nothing in the array is ever overwritten, so slices of
 * it stay valid. While empty, this holds no memory.
 */
public final class Input {
  private static final byte[] NOTHING = {};

  byte[] array = NOTHING;
  int start;
  int end;
  private boolean mayAppendInPlace;

  // How long the input was at the last attempt to parse a head, and at the last look for its end.
  private int tried;
  private int searched;

  public void append(Bytes data) {
    int length = length();
    if (length == 0) {
      array = RawBytes.array(data);
      start = RawBytes.offset(data);
      end = start + data.length();
      mayAppendInPlace = false;
      return;
    }
    if (!mayAppendInPlace || array.length - end < data.length()) {
      byte[] grown = new byte[length + Math.max(length, data.length())];
      System.arraycopy(array, start, grown, 0, length);
      array = grown;
      start = 0;
      end = length;
      mayAppendInPlace = true;
    }
    data.copyTo(array, end);
    end += data.length();
  }

  public int length() {
    return end - start;
  }

  public boolean isEmpty() {
    return start == end;
  }

  /** Removes and returns the first {@code count} bytes. */
  public Bytes take(int count) {
    Bytes taken = RawBytes.wrap(array, start, count);
    skip(count);
    return taken;
  }

  /** Drops the first {@code count} bytes. */
  public void skip(int count) {
    start += count;
    tried = 0;
    searched = 0;
    if (start == end) {
      array = NOTHING;
      start = 0;
      end = 0;
    }
  }

  /**
   * Tells whether to try parsing a head. Parsers keep no state and begin again each time, so a head
   * that trickles in is tried only as it ends, doubles or passes {@code limit}: linear time in all.
   */
  boolean isWorthParsing(int limit) {
    int length = length();
    boolean worth = length >= 2L * tried || length >= limit || hasEmptyLine();
    searched = length;
    if (worth) {
      tried = length;
    }
    return worth && length > 0;
  }

  private boolean hasEmptyLine() {
    for (int at = start + Math.max(searched, 2); at < end; at++) {
      if (array[at] == '\n' && (array[at - 1] == '\n' || array[at - 2] == '\n')) {
        return true;
      }
    }
    return false;
  }

  /** Returns the length of the first line with its LF, or -1 if there is none in {@code limit}. */
  int lineLength(int limit) {
    for (int length = Math.min(length(), limit); searched < length; searched++) {
      if (array[start + searched] == '\n') {
        return searched + 1;
      }
    }
    return -1;
  }
}
