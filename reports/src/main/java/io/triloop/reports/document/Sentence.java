package io.triloop.reports.document;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A finding whose opening words stand out, so that a reader can skim.
 *
 * @param rest begins with its own space or punctuation
 * @param colour of the runtime that it favours; empty if it favours none
 */
public record Sentence(String opening, String rest, String colour) {

  /** A sentence that favours no runtime. */
  public static Sentence of(String opening, String rest) {
    return new Sentence(opening, rest, "");
  }

  /** Some sentences as one plain text. */
  public static String plain(List<Sentence> sentences) {
    return sentences.stream().map(s -> s.opening + s.rest).collect(Collectors.joining(" "));
  }
}
