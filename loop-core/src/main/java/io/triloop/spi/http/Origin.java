package io.triloop.spi.http;

/**
 * What connections are pooled by.
 *
 * @param host in lower case, and in brackets if it is an IPv6 address
 */
public record Origin(boolean secure, String host, int port) {
  /** Returns the value for a Host header. */
  public String authority() {
    return port == (secure ? 443 : 80) ? host : host + ":" + port;
  }

  /** Returns the host as a resolver or a certificate has it. */
  public String bareHost() {
    return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
  }

  @Override
  public String toString() {
    return (secure ? "https://" : "http://") + authority();
  }
}
