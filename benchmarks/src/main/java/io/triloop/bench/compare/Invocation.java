package io.triloop.bench.compare;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The options of a {@code compare}, to be written into the result as a shell command and read back
 * to resume it.
 *
 * @param options each a name, followed by its value if it has one
 */
public record Invocation(List<List<String>> options) {
  private static final String PROGRAM = "triloop compare";
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\\\\'|[^\\s'])++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\\\\(')");

  /** The arguments of a command that {@link #command} wrote. */
  public static List<String> arguments(String command) {
    return WORD.matcher(command)
        .results()
        .skip(2)
        .map(MatchResult::group)
        .map(
            word ->
                word.startsWith("~/") ? Privacy.HOME + unquote(word.substring(1)) : unquote(word))
        .toList();
  }

  /** These options with one set to a value. */
  public Invocation with(String name, String value) {
    List<List<String>> changed = new ArrayList<>(options);
    changed.removeIf(option -> option.getFirst().equals(name));
    changed.add(List.of(name, value));
    return new Invocation(changed);
  }

  String command(Privacy privacy) {
    return options.stream()
        .flatMap(List::stream)
        .map(word -> " " + quote(privacy.clean(word)))
        .collect(joining("", PROGRAM, ""));
  }

  /** A word as a POSIX shell must be given it. A leading {@code ~/} is left for it to expand. */
  static String quote(String word) {
    if (word.startsWith("~/")) {
      return "~/" + quote(word.substring(2));
    }
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String unquote(String word) {
    return QUOTED.matcher(word).replaceAll("$1$2");
  }
}
