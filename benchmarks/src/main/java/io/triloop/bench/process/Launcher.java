package io.triloop.bench.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Where a process runs: on this machine, or in a container. */
public interface Launcher {
  /** Runs it as a child of this process. */
  Launcher LOCAL =
      launch -> {
        List<String> command = new ArrayList<>();
        if (!launch.cpus().isEmpty()) {
          command.addAll(List.of("taskset", "-c", Cpus.text(launch.cpus())));
        }
        command.addAll(launch.command());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(launch.environment());
        return builder.start();
      };

  /**
   * Starts a process. The streams of what is returned must be the server's own, and its input must
   * end when they are closed or this process dies. {@code destroyForcibly} must leave nothing
   * behind; it is called on every process, also after its exit.
   */
  Process start(Launch launch) throws IOException;
}
