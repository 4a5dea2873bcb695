package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.util.HexFormat;
import java.util.Locale;

/**
 * A checked {@code http} or {@code https} URL. Unlike {@link java.net.URI}, it takes what browsers
 * do: an underscore in a host, and the likes of {@code |} in a query. The path is not normalised.
 *
 * @param target the path and query, fit to be sent
 */
public record Url(Origin origin, String target) {
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  /** Throws {@link IllegalArgumentException} for anything else. No message quotes the URL. */
  public static Url parse(String text) {
    int fragment = text.indexOf('#');
    String url = fragment < 0 ? text : text.substring(0, fragment);
    int start = Targets.authorityStart(url);
    if (start < 0) {
      throw new IllegalArgumentException("a URL must begin with http:// or https://");
    }
    int path = Targets.pathStart(url);
    String target = url.startsWith("/", path) ? url.substring(path) : "/" + url.substring(path);
    return new Url(
        origin(start == "https://".length(), url.substring(start, path)),
        Syntax.checkTarget(escape(target)));
  }

  private static Origin origin(boolean secure, String authority) {
    if (authority.indexOf('@') >= 0) {
      throw new IllegalArgumentException(
          "a URL cannot hold a user or password: send an Authorization header");
    }
    int colon = authority.indexOf(':', authority.indexOf(']') + 1);
    String host = colon < 0 ? authority : authority.substring(0, colon);
    host = (isVisibleAscii(host) ? host : IDN.toASCII(host)).toLowerCase(Locale.ROOT);
    boolean hasPort = host.lastIndexOf(':') > host.lastIndexOf(']'); // IDN maps wide colons.
    if (hasPort || !Syntax.isAuthority(Output.ascii(host), 0, host.length())) {
      throw new IllegalArgumentException("a URL's host must be a name or an address");
    }
    long port =
        colon < 0 || colon == authority.length() - 1
            ? (secure ? 443 : 80)
            : Syntax.decimal(Output.ascii(authority), colon + 1, authority.length());
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("a URL's port must be a number from 1 to 65535");
    }
    return new Origin(secure, host, (int) port);
  }

  /** Leaves control characters as they are, to be refused. */
  private static String escape(String target) {
    if (isVisibleAscii(target)) {
      return target;
    }
    StringBuilder escaped = new StringBuilder();
    for (int c : target.codePoints().toArray()) {
      String one = Character.toString(c);
      escaped.append(c == ' ' || c > 0x7f ? ESCAPES.formatHex(one.getBytes(UTF_8)) : one);
    }
    return escaped.toString();
  }

  private static boolean isVisibleAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  /** Returns the target without its query. */
  public String path() {
    return Targets.path(target);
  }

  @Override
  public String toString() {
    return origin + target;
  }
}
