package io.triloop.spi;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Promise;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;

/** Host names to addresses, through the system's resolver. */
public final class Hosts {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  // The JDK parses these, or refuses them, without asking a resolver.
  private static final Pattern LITERAL =
      Pattern.compile(OCTET + "(\\." + OCTET + "){3}|\\[?\\p{XDigit}*:.*");

  private Hosts() {}

  /** Returns at least one address. Only a name, not a literal address, costs a trip to the pool. */
  public static Promise<List<InetAddress>> resolve(
      AbstractRuntime runtime, String host, AbortSignal signal) {
    return isLiteral(host)
        ? runtime.callerContext().call(() -> Promise.resolve(lookUp(host)))
        : runtime.work(Lane.SLOW, "lookup", signal, () -> lookUp(host));
  }

  /** Tells whether {@code host} is an address rather than a name. */
  public static boolean isLiteral(String host) {
    return LITERAL.matcher(host).matches();
  }

  /** Asks the system's resolver, on this thread. */
  public static List<InetAddress> lookUp(String host) {
    if (host.isBlank()) {
      // The JDK would answer with the loopback address.
      throw new AsyncException("ENOTFOUND", "the host name is empty");
    }
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      throw new AsyncException("ENOTFOUND", "no such host, lookup " + Errors.name(host), e);
    }
  }
}
