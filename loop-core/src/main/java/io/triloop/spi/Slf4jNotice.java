package io.triloop.spi;

import org.slf4j.LoggerFactory;

/**
 * dnsjava brings SLF4J, and Netty and Reactor use it when they find it. With no provider, SLF4J
 * prints a notice that an application which never chose it should not have to see. A provider of
 * our own would instead displace the application's.
 */
public final class Slf4jNotice {
  private static final String VERBOSITY = "slf4j.internal.verbosity";

  static {
    if (!onClassPath("META-INF/services/org.slf4j.spi.SLF4JServiceProvider")
        && !onClassPath("org/slf4j/impl/StaticLoggerBinder.class")
        && System.getProperty(VERBOSITY) == null) {
      System.setProperty(VERBOSITY, "ERROR");
      try {
        LoggerFactory.getILoggerFactory();
      } finally {
        System.clearProperty(VERBOSITY);
      }
    }
  }

  private Slf4jNotice() {}

  /** Starts SLF4J in silence if it has no provider. Call it before touching those libraries. */
  public static void suppress() {}

  private static boolean onClassPath(String resource) {
    return LoggerFactory.class.getClassLoader().getResource(resource) != null;
  }
}
