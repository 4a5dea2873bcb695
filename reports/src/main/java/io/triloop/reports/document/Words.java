package io.triloop.reports.document;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Small pieces of English. */
public final class Words {
  private static final int LONGEST_LIST = 6;

  private Words() {}

  /** "a", "a and b", "a, b and c"; a long list ends with how many more there are. */
  public static String list(Collection<String> items) {
    List<String> shown = new ArrayList<>(items);
    if (shown.size() > LONGEST_LIST) {
      shown.subList(LONGEST_LIST - 1, shown.size()).clear();
      shown.add((items.size() - shown.size()) + " more");
    }
    if (shown.size() < 2) {
      return String.join("", shown);
    }
    String last = shown.removeLast();
    return String.join(", ", shown) + " and " + last;
  }

  /** "1 round", "3 rounds". */
  public static String count(long n, String noun) {
    return Numbers.trimmed((double) n) + " " + noun + (n == 1 ? "" : "s");
  }

  /** Joins the parts that are not empty. */
  public static String join(String separator, String... parts) {
    String joined = "";
    for (String part : parts) {
      if (!part.isEmpty()) {
        joined = joined.isEmpty() ? part : joined + separator + part;
      }
    }
    return joined;
  }

  /** "a=1, b=2", with {@code between} in place of the equals sign. */
  public static String pairs(Map<String, String> pairs, String between) {
    return pairs.entrySet().stream()
        .map(pair -> pair.getKey() + between + pair.getValue())
        .collect(Collectors.joining(", "));
  }

  /** A name as it reads inside a sentence: "Capacity" loses its capital, and "CPU" keeps them. */
  public static String inSentence(String name) {
    return name.length() > 1 && Character.isLowerCase(name.charAt(1))
        ? Character.toLowerCase(name.charAt(0)) + name.substring(1)
        : name;
  }
}
