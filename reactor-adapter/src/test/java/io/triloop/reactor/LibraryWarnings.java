package io.triloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.util.Loggers;

/** Fails any test of this module during which Netty or Reactor logs a warning or an error. */
public final class LibraryWarnings implements AfterEachCallback {
  private static final List<Logger> LOGGERS =
      List.of(Logger.getLogger("io.netty"), Logger.getLogger("reactor"));
  private static final List<String> WARNINGS = new CopyOnWriteArrayList<>();

  static {
    Loggers.useJdkLoggers();
    var recorder =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord entry) {
            if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
              WARNINGS.add(
                  entry.getLoggerName() + ": " + entry.getMessage() + " " + entry.getThrown());
            }
          }
        };
    LOGGERS.forEach(logger -> logger.addHandler(recorder));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<String> seen = List.copyOf(WARNINGS);
    WARNINGS.clear();
    assertThat(seen).as("what Netty and Reactor logged").isEmpty();
  }
}
