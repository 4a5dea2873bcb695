package io.triloop.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.input.UsageException;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One class of request, and the response that it must get. Latency is kept for each class.
 *
 * @param weight its share of a mix, relative to the other weights
 * @param headers whole lines, such as {@code Accept: text/plain}
 * @param status the status expected, or 0 for any from 200 to 399
 * @param length the length of body expected, or -1 for any
 * @param content the body expected, or null for any
 */
@SuppressWarnings("ArrayRecordComponent") // Compared on every response; never used as a key.
public record Request(
    String name,
    double weight,
    String method,
    String target,
    List<String> headers,
    byte[] body,
    int status,
    long length,
    byte @Nullable [] content) {
  private static final String TOKEN = "[!#$%&'*+.^_`|~0-9A-Za-z-]+";
  private static final Pattern HEADER = Pattern.compile(TOKEN + ":[^\\r\\n\\x00]*");

  public Request {
    headers = List.copyOf(headers);
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new UsageException("the weight of '" + name + "' must be above 0");
    }
    if (!method.matches(TOKEN)) {
      throw new UsageException("'" + method + "' is not an HTTP method");
    }
    if (!target.matches("[!-~]+")) {
      throw new UsageException("the path '" + target + "' must be percent-encoded");
    }
    for (String header : headers) {
      if (!HEADER.matcher(header).matches()) {
        throw new UsageException(
            "'" + header.replaceAll("\\R", " ") + "' is not a header; write it as 'Name: value'");
      }
    }
  }

  /** A GET of a path with its query, expecting status 200. */
  public static Request get(String target) {
    return new Request(target, 1, "GET", target, List.of(), new byte[0], 200, -1, null);
  }

  /** A POST of a body, expecting status 200. */
  public static Request post(String target, byte[] body) {
    return new Request(target, 1, "POST", target, List.of(), body, 200, -1, null);
  }

  public Request named(String name) {
    return new Request(name, weight, method, target, headers, body, status, length, content);
  }

  public Request weighing(double weight) {
    return new Request(name, weight, method, target, headers, body, status, length, content);
  }

  public Request withMethod(String method) {
    return new Request(name, weight, method, target, headers, body, status, length, content);
  }

  public Request withBody(byte[] body) {
    return new Request(name, weight, method, target, headers, body, status, length, content);
  }

  public Request withHeader(String line) {
    List<String> more = Stream.concat(headers.stream(), Stream.of(line)).toList();
    return new Request(name, weight, method, target, more, body, status, length, content);
  }

  public Request expectingStatus(int status) {
    return new Request(name, weight, method, target, headers, body, status, length, content);
  }

  public Request expectingLength(long length) {
    return new Request(name, weight, method, target, headers, body, status, length, null);
  }

  public Request expecting(byte[] content) {
    return new Request(
        name, weight, method, target, headers, body, status, content.length, content);
  }

  public Request expecting(String content) {
    return expecting(content.getBytes(UTF_8));
  }

  boolean accepts(int actualStatus) {
    return status == 0 ? actualStatus >= 200 && actualStatus < 400 : actualStatus == status;
  }

  /** The request as HTTP/1.1 puts it on the wire. */
  byte[] encode(String authority) {
    StringBuilder head = new StringBuilder(method + " " + target + " HTTP/1.1\r\n");
    if (!hasHeader("host")) {
      head.append("Host: ").append(authority).append("\r\n");
    }
    headers.forEach(header -> head.append(header).append("\r\n"));
    boolean hasBody = body.length > 0 || method.equals("POST") || method.equals("PUT");
    if (hasBody && !hasHeader("content-length") && !hasHeader("transfer-encoding")) {
      head.append("Content-Length: ").append(body.length).append("\r\n");
    }
    var wire = new ByteArrayOutputStream();
    wire.writeBytes(head.append("\r\n").toString().getBytes(UTF_8));
    wire.writeBytes(body);
    return wire.toByteArray();
  }

  private boolean hasHeader(String lowerCaseName) {
    return headers.stream()
        .anyMatch(header -> header.toLowerCase(Locale.ROOT).startsWith(lowerCaseName + ":"));
  }
}
