package io.triloop.bench.compare;

import io.triloop.bench.process.Launch;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Watches a Java server in a trial of its own, after the timed rounds. That trial skips the search
 * for capacity, and counts in no figure.
 */
public interface Profiler {
  /**
   * Changes how the server starts.
   *
   * @param name unique to the trial, and fit for a file name
   */
  Launch attach(Launch launch, String name) throws IOException;

  /**
   * Gathers what was recorded, once the server has exited.
   *
   * @param launch as {@link #attach} returned it
   * @param folder the result's folder
   * @param warm when warm-up ended
   */
  Trial.Profile collect(Launch launch, String name, Path folder, Instant warm) throws IOException;
}
