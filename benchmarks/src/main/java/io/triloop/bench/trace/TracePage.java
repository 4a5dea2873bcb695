package io.triloop.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;

/** A trace as one page that holds all that it needs. */
public final class TracePage {
  private TracePage() {}

  public static String of(Trace trace) throws IOException {
    String json =
        new JsonMapper()
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
            .writeValueAsString(trace);
    // The data goes in last, so that no text of the program's is taken for a placeholder.
    return asset("page.html")
        .replace("/*STYLE*/", asset("page.css"))
        .replace("/*SCRIPT*/", asset("replay.js") + asset("view.js") + asset("player.js"))
        .replace("/*DATA*/", json.replace("<", "\\u003c"));
  }

  private static String asset(String name) throws IOException {
    try (InputStream in = requireNonNull(TracePage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
