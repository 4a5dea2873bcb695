package io.triloop.dns;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * Whom {@link Dns#resolve} asks, and how patiently.
 *
 * @param servers asked in turn; none, the default, means those that the system is set up with
 * @param timeout how long one server gets to answer, over UDP and then TCP; 2 s by default
 * @param tries how often each server is asked at most; 3 by default
 */
public record ResolveOptions(List<InetSocketAddress> servers, Duration timeout, int tries) {
  public static final ResolveOptions DEFAULTS =
      new ResolveOptions(List.of(), Duration.ofSeconds(2), 3);

  public ResolveOptions {
    servers = List.copyOf(servers);
    if (servers.stream().anyMatch(InetSocketAddress::isUnresolved)) {
      throw new IllegalArgumentException("a DNS server needs an address, not a name: " + servers);
    }
    if (!timeout.isPositive() || tries < 1) {
      throw new IllegalArgumentException(
          "timeout and tries must be positive, not " + timeout + " and " + tries);
    }
  }

  public ResolveOptions withServers(InetSocketAddress... addresses) {
    return new ResolveOptions(List.of(addresses), timeout, tries);
  }

  public ResolveOptions withTimeout(Duration limit) {
    return new ResolveOptions(servers, limit, tries);
  }

  public ResolveOptions withTries(int count) {
    return new ResolveOptions(servers, timeout, count);
  }
}
