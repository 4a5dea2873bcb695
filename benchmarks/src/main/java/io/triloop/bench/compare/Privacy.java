package io.triloop.bench.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes secrets, the home folder and scratch folders out of text that will be published. */
final class Privacy {
  static final String HOME = System.getProperty("user.home");

  private static final Pattern HOME_PATH =
      Pattern.compile("(?<![\\w/.-])" + Pattern.quote(HOME) + "(?![\\w.-])");
  private static final Pattern SCRATCH = Pattern.compile("[^\\s=]*[/\\\\]triloop-\\d{6,}");

  private final List<String> secrets = new ArrayList<>();

  void hide(String secret) {
    if (!secret.isEmpty()) {
      secrets.add(secret);
    }
  }

  String clean(String text) {
    for (String secret : secrets) {
      text = text.replace(secret, "***");
    }
    text = SCRATCH.matcher(text).replaceAll("SCRATCH");
    return HOME.length() > 1 ? HOME_PATH.matcher(text).replaceAll("~") : text;
  }

  Map<String, String> clean(Map<String, String> settings) {
    Map<String, String> cleaned = new LinkedHashMap<>(settings);
    cleaned.replaceAll((name, value) -> clean(value));
    return cleaned;
  }
}
