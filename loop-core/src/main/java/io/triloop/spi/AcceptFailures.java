package io.triloop.spi;

import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reports that a server could not accept, once it can again. The usual cause is that descriptors
 * have run out, and then logging fails too, since it opens files on first use.
 */
public final class AcceptFailures {
  /** How long to stop accepting after a failure. */
  public static final Duration PAUSE = Duration.ofMillis(50);

  private @Nullable Throwable first;

  public void onFailure(Throwable error) {
    if (first == null) {
      first = error;
    }
  }

  /** Call this once accepting works again with descriptors to spare. */
  public void onRecovery(InetSocketAddress address) {
    if (first != null) {
      String cause = Errors.translate(first, "accept", address).getMessage();
      first = null;
      Errors.LOG.log(Level.WARNING, "Accepting was paused, and has resumed. " + cause);
    }
  }
}
