package io.triloop.spi.http;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The Date header of the present second, formatted once for all responses. */
public final class HttpDate {
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  // Not volatile: the fields are final, and a thread that sees an old one formats its own.
  private static HttpDate latest = new HttpDate(0);

  private final long second;
  private final String value;
  final byte[] line;

  private HttpDate(long second) {
    this.second = second;
    value = FORMAT.format(Instant.ofEpochSecond(second));
    line = Output.ascii("Date: " + value + "\r\n");
  }

  /** Returns the same object for a second or so, so that callers can cache by it. */
  public static HttpDate now() {
    long second = System.currentTimeMillis() / 1000;
    HttpDate date = latest;
    if (date.second != second) {
      date = new HttpDate(second);
      latest = date;
    }
    return date;
  }

  public String value() {
    return value;
  }
}
