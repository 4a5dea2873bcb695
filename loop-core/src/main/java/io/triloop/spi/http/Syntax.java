package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** HTTP's character classes. Each {@code ...End} returns where its class stops, or {@code end}. */
public final class Syntax {
  private static final byte TOKEN = 1;
  private static final byte TARGET = 2;
  private static final byte HOST = 4;
  private static final byte[] CLASSES = new byte[256];

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  static {
    for (int c = '!'; c <= '~'; c++) {
      boolean plain = Character.isLetterOrDigit(c);
      int token = plain || "!#$%&'*+-.^_`|~".indexOf(c) >= 0 ? TOKEN : 0;
      int host = plain || "-._~%".indexOf(c) >= 0 ? HOST : 0;
      // Wider than RFC 3986, since browsers leave the likes of | and { as they are.
      CLASSES[c] = (byte) (token | host | (c == '#' ? 0 : TARGET));
    }
  }

  private Syntax() {}

  public static int tokenEnd(byte[] array, int from, int end) {
    return classEnd(array, from, end, TOKEN);
  }

  public static int targetEnd(byte[] array, int from, int end) {
    return classEnd(array, from, end, TARGET);
  }

  private static int classEnd(byte[] array, int from, int end, byte wanted) {
    int at = from;
    while (at < end && (CLASSES[array[at] & 0xff] & wanted) != 0) {
      at++;
    }
    return at;
  }

  /** Finds the first control character other than a tab, eight bytes at a time. */
  public static int textEnd(byte[] array, int from, int end) {
    int at = from;
    while (at <= end - Long.BYTES) {
      long word = (long) WORD.get(array, at);
      // A byte below 0x20 borrows in the subtraction, and only 0x7f carries in the addition.
      long found = ((word - EACH_BYTE * 0x20) | ((word & EACH_BYTE * 0x7f) + EACH_BYTE)) & ~word;
      found &= EACH_BYTE << 7;
      if (found == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (array[at] != '\t') {
        return at;
      }
      at++;
    }
    while (at < end && isText(array[at] & 0xff)) {
      at++;
    }
    return at;
  }

  private static boolean isText(int c) {
    return c == '\t' || (c >= ' ' && c != 0x7f && c <= 0xff);
  }

  /** Tells whether the range is a host name or bracketed address, with or without a port. */
  static boolean isAuthority(byte[] array, int from, int end) {
    int at;
    if (from < end && array[from] == '[') {
      at = from;
      do {
        at = classEnd(array, at + 1, end, HOST);
      } while (at < end && array[at] == ':');
      if (at == end || at == from + 1 || array[at++] != ']') {
        return false;
      }
    } else {
      at = classEnd(array, from, end, HOST);
    }
    if (at == from || at == end) {
      return at != from;
    }
    long port = at + 1 == end ? 0 : decimal(array, at + 1, end);
    return array[at] == ':' && port >= 0 && port <= 65_535;
  }

  /** Returns the range's value, or -1 unless it is 1 to 18 digits. */
  public static long decimal(byte[] array, int from, int end) {
    if (from == end || end - from > 18) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < end; at++) {
      int digit = array[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Returns where the spaces and tabs at the start of the range stop. */
  public static int skipBlanks(byte[] array, int from, int end) {
    int at = from;
    while (at < end && (array[at] == ' ' || array[at] == '\t')) {
      at++;
    }
    return at;
  }

  /** Returns where the spaces and tabs at the end of the range start. */
  public static int trimBlanks(byte[] array, int from, int end) {
    int at = end;
    while (at > from && (array[at - 1] == ' ' || array[at - 1] == '\t')) {
      at--;
    }
    return at;
  }

  public static boolean equalsIgnoreCase(byte[] array, int from, int end, String word) {
    if (end - from != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      int difference = array[from + i] ^ word.charAt(i);
      if (difference != 0 && (difference != 0x20 || !isLetter(word.charAt(i)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLetter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  public static String text(byte[] array, int from, int end) {
    return new String(array, from, end - from, ISO_8859_1);
  }

  /** Returns {@code text} if it is a token, and otherwise throws, naming it as {@code what}. */
  public static String checkToken(String what, String text) {
    return checkClass(what, text, TOKEN);
  }

  /** Returns {@code text} if it may stand as a request target, and otherwise throws. */
  public static String checkTarget(String text) {
    return checkClass("the request target", text, TARGET);
  }

  private static String checkClass(String what, String text, byte wanted) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException(what + " cannot be empty");
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff || (CLASSES[text.charAt(i)] & wanted) == 0) {
        throw badCharacter(what, text, i);
      }
    }
    return text;
  }

  /** Returns {@code text} if it may stand as a header's value, and otherwise throws. */
  public static String checkText(String what, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isText(text.charAt(i))) {
        throw badCharacter(what, text, i);
      }
    }
    return text;
  }

  // The text itself stays out of the message, which may well be logged.
  private static IllegalArgumentException badCharacter(String what, String text, int index) {
    return new IllegalArgumentException(
        "%s cannot hold U+%04X, found at index %d"
            .formatted(what, (int) text.charAt(index), index));
  }
}
