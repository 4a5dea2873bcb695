package io.triloop.reports;

import io.triloop.reports.result.Result;
import java.io.IOException;
import java.nio.file.Path;

/** Turns results into reports. */
public final class Reports {
  private Reports() {}

  /** Writes the report into a folder, in place of an earlier report there. */
  public static void write(Result result, Path folder) throws IOException {
    AtomicFiles.replace(folder.resolve("summary.md"), verdicts(result));
  }

  /** The verdicts as plain text for a terminal. */
  public static String verdicts(Result result) {
    StringBuilder text = new StringBuilder();
    result
        .trials()
        .forEach(t -> text.append(t.scenario() + " " + t.contender() + " " + t.capacity() + "\n"));
    return text.toString();
  }
}
