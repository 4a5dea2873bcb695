package io.triloop.bench.compare;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import io.triloop.bench.process.Launch;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/**
 * JFR for one Java server, in a trial that comes after the timed rounds and counts in no figure.
 */
final class FlightRecording {
  private static final String FOLDER = "profiles";
  private static final String SETTINGS = "recording.jfc";

  private final Path scratch;
  private final String name;

  FlightRecording(Path scratch, String row, String column) {
    this.scratch = scratch;
    name = (row + "-" + column).replaceAll("[^\\w.@-]", "-");
  }

  /** Has the server record from its start, and write the recording as it exits. */
  Launch attachTo(Launch launch) throws IOException {
    Path settings = scratch.resolve(SETTINGS);
    try (InputStream in = requireNonNull(getClass().getResourceAsStream(SETTINGS))) {
      Files.copy(in, settings, REPLACE_EXISTING);
    }
    return launch.plusJvmOptions(
        List.of(
            "-XX:StartFlightRecording:settings=" + settings + ",filename=" + recorded(),
            "-XX:FlightRecorderOptions:stackdepth=256",
            "-Xlog:jfr+startup=off"));
  }

  /**
   * Once the server has exited, puts the recording and a flame graph into the result's folder.
   *
   * @param warm when warm-up ended; the graph and the count of pinned threads start there
   */
  Trial.Profile collect(Path folder, Instant warm) throws IOException {
    String recording = FOLDER + "/" + name + ".jfr";
    String flameGraph = FOLDER + "/" + name + ".html";
    Files.createDirectories(folder.resolve(FOLDER));
    Files.copy(recorded(), folder.resolve(recording), REPLACE_EXISTING);

    Map<String, Long> counts = countEvents(warm);
    Arguments graph = new Arguments();
    graph.output = "html";
    graph.from = warm.toEpochMilli();
    // From JDK 25, Linux gives samples of all CPU time. Others miss native code and system calls.
    graph.cpuTime = counts.containsKey("jdk.CPUTimeSample");
    graph.title = name + (graph.cpuTime ? ": CPU time" : ": time in Java code");
    JfrToFlame.convert(recorded().toString(), folder.resolve(flameGraph).toString(), graph);
    return new Trial.Profile(
        flameGraph, recording, counts.getOrDefault("jdk.VirtualThreadPinned", 0L));
  }

  private Map<String, Long> countEvents(Instant from) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    try (RecordingFile events = new RecordingFile(recorded())) {
      while (events.hasMoreEvents()) {
        RecordedEvent event = events.readEvent();
        if (event.getStartTime().isAfter(from)) {
          counts.merge(event.getEventType().getName(), 1L, Long::sum);
        }
      }
    }
    return counts;
  }

  private Path recorded() {
    return scratch.resolve(name + ".jfr");
  }
}
