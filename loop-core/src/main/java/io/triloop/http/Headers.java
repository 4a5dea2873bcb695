package io.triloop.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.http.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of header fields, in order. Names match in any letter case. A name that is not
 * a token, or a value with a control character or one beyond ISO-8859-1, is refused with an {@link
 * IllegalArgumentException}, so nothing can be smuggled into a message.
 */
// Kept as checked "name: value\r\n" lines. Receiving makes no strings, and sending is one copy.
public final class Headers {
  public static final Headers EMPTY = new Headers(Bytes.EMPTY);

  private static final List<String> HOP_BY_HOP =
      List.of(
          "Connection",
          "Keep-Alive",
          "Proxy-Authenticate",
          "Proxy-Authorization",
          "Proxy-Connection",
          "TE",
          "Trailer",
          "Transfer-Encoding",
          "Upgrade");

  final Bytes lines;

  /** Cached for {@link RawHeaders#isPlain}: 0 until known. Racing threads store the same. */
  byte plain;

  Headers(Bytes lines) {
    this.lines = lines;
  }

  /** Makes headers from a name, its value, the next name, and so on. */
  public static Headers of(String... namesAndValues) {
    if (namesAndValues.length % 2 != 0) {
      throw new IllegalArgumentException(
          "the header " + namesAndValues[namesAndValues.length - 1] + " has no value");
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      appendLine(text, namesAndValues[i], namesAndValues[i + 1]);
    }
    return fromText(text);
  }

  /** Makes headers from names and their values. */
  public static Headers of(Iterable<Map.Entry<String, String>> fields) {
    StringBuilder text = new StringBuilder();
    fields.forEach(field -> appendLine(text, field.getKey(), field.getValue()));
    return fromText(text);
  }

  private static void appendLine(StringBuilder text, String name, String value) {
    text.append(Syntax.checkToken("a header's name", name)).append(": ");
    text.append(Syntax.checkText(name, value).trim()).append("\r\n");
  }

  private static Headers fromText(StringBuilder text) {
    return new Headers(RawBytes.wrap(text.toString().getBytes(ISO_8859_1)));
  }

  /** Returns the first value, or null. */
  public @Nullable String get(String name) {
    int line = find(name, start());
    return line < 0 ? null : value(line + name.length());
  }

  /** Returns the value of each field with this name. */
  public List<String> getAll(String name) {
    List<String> values = new ArrayList<>();
    for (int line = find(name, start()); line >= 0; line = find(name, nextLine(line))) {
      values.add(value(line + name.length()));
    }
    return List.copyOf(values);
  }

  /** Returns the items of a comma-separated header whose items hold no quoted comma. */
  public List<String> items(String name) {
    return getAll(name).stream()
        .flatMap(value -> List.of(value.split(",", -1)).stream())
        .map(String::trim)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public boolean contains(String name) {
    return find(name, start()) >= 0;
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  /** Visits each name and value, in order. */
  public void forEach(BiConsumer<String, String> visitor) {
    for (int line = start(); line < end(); line = nextLine(line)) {
      String name = name(line);
      visitor.accept(name, value(line + name.length()));
    }
  }

  /** Returns these headers with one more field. */
  public Headers add(String name, String value) {
    Headers added = of(name, value);
    return isEmpty() ? added : new Headers(Bytes.concat(lines, added.lines));
  }

  /** Returns these headers with {@code value} as the only one of this name. */
  public Headers with(String name, String value) {
    return without(name).add(name, value);
  }

  /** Returns these headers with no field of this name. */
  public Headers without(String name) {
    return contains(name) ? without(name::equalsIgnoreCase) : this;
  }

  /** Returns these headers less those that concern one connection, as a proxy must forward them. */
  public Headers withoutHopByHop() {
    Set<String> dropped = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    dropped.addAll(HOP_BY_HOP);
    dropped.addAll(items("Connection"));
    return without(dropped::contains);
  }

  private Headers without(Predicate<String> isDropped) {
    List<Bytes> kept = new ArrayList<>();
    for (int line = start(); line < end(); line = nextLine(line)) {
      if (!isDropped.test(name(line))) {
        kept.add(lines.slice(line - start(), nextLine(line) - start()));
      }
    }
    return new Headers(Bytes.concat(kept));
  }

  private int find(String name, int from) {
    byte[] array = RawBytes.array(lines);
    for (int line = from; line < end(); line = nextLine(line)) {
      int colon = line + name.length();
      if (colon < end()
          && array[colon] == ':'
          && Syntax.equalsIgnoreCase(array, line, colon, name)
          && Syntax.tokenEnd(array, line, colon) == colon) {
        return line;
      }
    }
    return -1;
  }

  private String name(int line) {
    byte[] array = RawBytes.array(lines);
    return Syntax.text(array, line, Syntax.tokenEnd(array, line, end()));
  }

  private String value(int colon) {
    byte[] array = RawBytes.array(lines);
    int to = Syntax.textEnd(array, colon, end());
    int from = Syntax.skipBlanks(array, colon + 1, to);
    return Syntax.text(array, from, Syntax.trimBlanks(array, from, to));
  }

  private int nextLine(int line) {
    return Syntax.textEnd(RawBytes.array(lines), line, end()) + 2;
  }

  private int start() {
    return RawBytes.offset(lines);
  }

  private int end() {
    return start() + lines.length();
  }

  @Override
  public String toString() {
    return lines.text(ISO_8859_1);
  }
}
