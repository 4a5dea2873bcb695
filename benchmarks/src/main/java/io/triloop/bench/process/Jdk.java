package io.triloop.bench.process;

import io.triloop.bench.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java installation for servers to run on.
 *
 * @param java its launcher
 * @param feature such as 21
 * @param version such as {@code 21.0.7 Eclipse Adoptium}
 */
public record Jdk(Path java, int feature, String version) {
  private static final int OLDEST = 21;

  /** The one that runs this program. */
  public static Jdk current() {
    return new Jdk(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        Runtime.version().feature(),
        System.getProperty("java.version") + " " + System.getProperty("java.vendor"));
  }

  /**
   * The one at a home folder, or with the given launcher.
   *
   * @throws UsageException if there is none, or it is older than 21
   */
  public static Jdk at(Path path) {
    Path java =
        (Files.isDirectory(path) ? path.resolve("bin").resolve("java") : path).toAbsolutePath();
    String properties = Commands.output(describing(java).toArray(String[]::new)).orElse("");
    return describedBy(java, properties);
  }

  /** The command that has a launcher describe itself. */
  static List<String> describing(Path java) {
    return List.of(java.toString(), "-XshowSettings:properties", "-version");
  }

  /** Reads what that command printed. */
  static Jdk describedBy(Path java, String properties) {
    String specification = property(java, properties, "java.specification.version");
    int feature = Integer.parseInt(specification.replaceFirst("^1\\.", ""));
    if (feature < OLDEST) {
      throw new UsageException(
          java + " is Java " + feature + "; Triloop needs " + OLDEST + " or later");
    }
    return new Jdk(
        java,
        feature,
        property(java, properties, "java.version")
            + " "
            + property(java, properties, "java.vendor"));
  }

  private static String property(Path java, String properties, String name) {
    Matcher line =
        Pattern.compile("(?m)^\\s*" + Pattern.quote(name) + " = (.*)$").matcher(properties);
    if (!line.find()) {
      throw new UsageException(java + " is not a working Java launcher; give a JDK's home folder");
    }
    return line.group(1).strip();
  }
}
