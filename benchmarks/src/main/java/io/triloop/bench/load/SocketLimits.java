package io.triloop.bench.load;

import com.sun.management.UnixOperatingSystemMXBean;
import io.triloop.bench.input.RunFailedException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.util.Optional;

/** Tells this machine's shortage of descriptors or ports from a failure of the server. */
public final class SocketLimits {
  /** Descriptors that a JVM needs for its jars, selectors, pipes and files. */
  private static final int RESERVE = 100;

  private SocketLimits() {}

  /** What to raise, if this process cannot hold so many connections. Its children cannot either. */
  public static Optional<String> shortage(int connections) {
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        && unix.getMaxFileDescriptorCount() < connections + RESERVE) {
      return Optional.of(
          connections
              + " connections need more than the limit of "
              + unix.getMaxFileDescriptorCount()
              + " open files; raise it with 'ulimit -n "
              + (connections + RESERVE)
              + "'");
    }
    return Optional.empty();
  }

  /**
   * Ends the run if a client socket failed for want of descriptors or ephemeral ports.
   *
   * @throws RunFailedException saying what to raise
   */
  public static void rethrowIfExhausted(IOException e) {
    String message = String.valueOf(e.getMessage());
    if (message.contains("Too many open files")) {
      throw new RunFailedException(
          "the load generator ran out of file descriptors; raise 'ulimit -n'", e);
    }
    if (e instanceof BindException || message.contains("assign requested address")) {
      throw new RunFailedException(
          "the load generator ran out of ephemeral ports; use fewer connections, or widen the range"
              + " (on Linux, sysctl net.ipv4.ip_local_port_range)",
          e);
    }
  }
}
