package io.triloop.reports.document;

import java.util.List;
import java.util.Locale;

/**
 * One cell of a table. Each text is empty where there is none.
 *
 * @param detail a smaller line, such as an interval
 * @param colour the name of a {@link Palette} colour, shown as a dot
 * @param badge a word that judges the figure
 */
public record Cell(
    String text,
    String detail,
    String colour,
    String href,
    String badge,
    Tone tone,
    List<String> flags,
    boolean numeric) {

  /** A cell where nothing was measured. */
  public static final Cell NONE = number("–");

  /** How a badge looks. Its word carries the meaning, so that colour never has to. */
  public enum Tone {
    GOOD,
    EVEN,
    OPEN,
    PLAIN,
    BAD;

    /** Its class in the style sheet. */
    public String css() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Cell of(String text) {
    return new Cell(text, "", "", "", "", Tone.PLAIN, List.of(), false);
  }

  public static Cell number(String text) {
    return new Cell(text, "", "", "", "", Tone.PLAIN, List.of(), true);
  }

  public static Cell count(long n) {
    return number(Numbers.trimmed((double) n));
  }

  /** A cell that holds nothing but a judgement. */
  public static Cell judgement(String word, Tone look) {
    return of("").withBadge(word, look);
  }

  public Cell withDetail(String value) {
    return new Cell(text, value, colour, href, badge, tone, flags, numeric);
  }

  public Cell withColour(String value) {
    return new Cell(text, detail, value, href, badge, tone, flags, numeric);
  }

  public Cell withHref(String value) {
    return new Cell(text, detail, colour, value, badge, tone, flags, numeric);
  }

  public Cell withBadge(String word, Tone look) {
    return new Cell(text, detail, colour, href, word, look, flags, numeric);
  }

  public Cell withFlags(List<String> value) {
    return new Cell(text, detail, colour, href, badge, tone, value, numeric);
  }
}
