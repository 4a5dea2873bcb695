package io.triloop.bench.peer;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import io.triloop.bench.process.Commands;
import io.triloop.bench.process.Launch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts {@code server.cjs}, which lies beside this class, in Node. */
public final class NodePeer {
  private static final String SCRIPT = "server.cjs";

  private NodePeer() {}

  public static boolean isInstalled() {
    return Commands.output("node", "--version").isPresent();
  }

  public static Launch launch(Path scratch) throws IOException {
    Path script = scratch.resolve(SCRIPT);
    try (InputStream source = requireNonNull(NodePeer.class.getResourceAsStream(SCRIPT))) {
      Files.copy(source, script, REPLACE_EXISTING);
    }
    return Launch.program("node", scratch).plusArguments(List.of("--expose-gc", script.toString()));
  }
}
