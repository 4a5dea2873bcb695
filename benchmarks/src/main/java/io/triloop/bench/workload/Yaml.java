package io.triloop.bench.workload;

import io.triloop.bench.input.UsageException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * A value in a YAML file, whose every complaint names the file, the line and the key. Scalars stay
 * text, so YAML's guesses about types play no part.
 */
final class Yaml {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_ALIASES = 1000;
  private static final int LONGEST_VALUE_QUOTED = 300;

  private final String file;
  private final String key;
  private final Node node;

  private Yaml(String file, String key, Node node) {
    this.file = file;
    this.key = key;
    this.node = node;
  }

  static Yaml parse(String file, String text) {
    LoaderOptions limits = new LoaderOptions();
    limits.setNestingDepthLimit(MAX_DEPTH);
    limits.setMaxAliasesForCollections(MAX_ALIASES);
    Node root;
    try {
      // Text pasted from a web page has no-break spaces, which YAML takes for letters.
      root =
          new org.yaml.snakeyaml.Yaml(limits)
              .compose(new StringReader(text.replace('\u00A0', ' ')));
    } catch (MarkedYAMLException e) {
      throw malformed(file, e);
    } catch (ReaderException e) {
      throw new UsageException(file + ": not plain text; save it as UTF-8", e);
    } catch (YAMLException e) {
      throw new UsageException(file + ": past a limit: " + e.getMessage(), e);
    }
    if (root == null) {
      throw new UsageException(file + ": the file is empty; it needs rate, p99 and requests");
    }
    return new Yaml(file, "", root);
  }

  /** How a constant is written in a file. */
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  UsageException error(String cause) {
    String line = cause.replaceAll("\\R", " ");
    if (line.length() > LONGEST_VALUE_QUOTED) {
      int half = LONGEST_VALUE_QUOTED / 2;
      line = line.substring(0, half) + " ... " + line.substring(line.length() - half);
    }
    int number = node.getStartMark().getLine() + 1;
    return new UsageException(
        file + ":" + number + ": " + (key.isEmpty() ? "" : key + ": ") + line);
  }

  /** Reads a single value, and adds its place to whatever the reader throws. */
  <T> T as(Function<String, T> reader) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error("expected a single value, not a list or further keys");
    }
    if (scalar.getValue().isBlank()) {
      throw error("the value is missing");
    }
    try {
      return reader.apply(scalar.getValue());
    } catch (UsageException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  List<Yaml> items() {
    if (!(node instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw error("expected a list of at least one item, each on a line that begins with '- '");
    }
    return list.getValue().stream().map(item -> new Yaml(file, key, item)).toList();
  }

  /**
   * Reads keys in any letter case.
   *
   * @param kind what a key is called in a complaint, such as {@code step}
   */
  Fields fields(String kind, List<String> choices) {
    Map<String, Yaml> values = new LinkedHashMap<>();
    for (Pair pair : pairs("choosing from: " + String.join(", ", choices))) {
      String given = pair.key.as(String::strip);
      String name = given.toLowerCase(Locale.ROOT);
      if (!choices.contains(name)) {
        throw pair.key.error(
            String.valueOf(UsageException.unknown(kind, given, choices).getMessage()));
      }
      if (values.put(name, new Yaml(file, name, pair.value.node)) != null) {
        throw pair.key.error("'" + name + "' is given twice");
      }
    }
    return new Fields(this, values);
  }

  /** Reads any keys. The advice ends the complaint if there are none. */
  List<Pair> pairs(String advice) {
    if (!(node instanceof MappingNode mapping)) {
      throw error("expected 'name: value', with a space after the colon, " + advice);
    }
    return mapping.getValue().stream()
        .map(
            pair ->
                new Pair(
                    new Yaml(file, "", pair.getKeyNode()),
                    new Yaml(file, key, pair.getValueNode())))
        .toList();
  }

  record Pair(Yaml key, Yaml value) {}

  /** The keys of one mapping. */
  record Fields(Yaml owner, Map<String, Yaml> values) {
    Yaml required(String name, String example) {
      Yaml value = values.get(name);
      if (value == null) {
        throw owner.error("'" + name + "' is missing; add a line such as '" + example + "'");
      }
      return value;
    }

    <T> @Nullable T optional(String name, Function<String, T> reader) {
      Yaml value = values.get(name);
      return value == null ? null : value.as(reader);
    }

    <T> T orElse(String name, Function<String, T> reader, T fallback) {
      Yaml value = values.get(name);
      return value == null ? fallback : value.as(reader);
    }
  }

  private static UsageException malformed(String file, MarkedYAMLException e) {
    String problem = e.getProblem();
    // The parser notices a missing colon only on the next line.
    var place = problem.contains("expected ':'") ? e.getContextMark() : e.getProblemMark();
    if (problem.contains("(TAB)")) {
      problem = "it has a tab; indent with spaces";
    } else if (problem.contains("<block end>") || problem.contains("not allowed here")) {
      problem += "; check the indentation and colons of this line and the one before";
    }
    return new UsageException(
        file + ":" + (place.getLine() + 1) + ": not valid YAML: " + problem.replaceAll("\\R", " "),
        e);
  }
}
