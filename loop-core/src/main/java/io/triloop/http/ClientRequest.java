package io.triloop.http;

import io.triloop.Bytes;
import io.triloop.spi.http.Syntax;
import io.triloop.spi.http.Url;
import io.triloop.stream.ReadStream;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link HttpClient} sends. It is immutable, and may be sent many times unless its body is
 * a stream. A method, URL or header that could not be written safely is refused with an {@link
 * IllegalArgumentException}.
 *
 * <p>The client adds {@code Host} if there is none and decides the framing, so {@code
 * Transfer-Encoding} is ignored, and {@code Content-Length} counts only for a stream.
 */
public final class ClientRequest {
  private final String method;
  private final Url url;
  private final Headers headers;
  private final Bytes bytes;
  private final @Nullable ReadStream<Bytes> stream;
  private final @Nullable Duration timeout;

  private ClientRequest(
      String method,
      Url url,
      Headers headers,
      Bytes bytes,
      @Nullable ReadStream<Bytes> stream,
      @Nullable Duration timeout) {
    this.method = method;
    this.url = url;
    this.headers = Objects.requireNonNull(headers);
    this.bytes = Objects.requireNonNull(bytes);
    this.stream = stream;
    this.timeout = timeout;
  }

  /**
   * Returns a request with no headers and no body.
   *
   * @param url an {@code http} or {@code https} URL. Its fragment is dropped, and spaces and
   *     characters beyond ASCII in its path and query are percent-encoded.
   */
  public static ClientRequest of(String method, String url) {
    if (Syntax.checkToken("the method", method).equalsIgnoreCase("CONNECT")) {
      throw new IllegalArgumentException("this client makes no tunnels, so it cannot CONNECT");
    }
    return new ClientRequest(method, Url.parse(url), Headers.EMPTY, Bytes.EMPTY, null, null);
  }

  /** Returns a {@code GET}. */
  public static ClientRequest get(String url) {
    return of("GET", url);
  }

  /** Returns a {@code POST} with a whole body. */
  public static ClientRequest post(String url, Bytes body) {
    return of("POST", url).withBody(body);
  }

  /** Sets a header, in place of any earlier values. */
  public ClientRequest withHeader(String name, String value) {
    return withHeaders(headers.with(name, value));
  }

  /** Replaces all the headers. */
  public ClientRequest withHeaders(Headers all) {
    return new ClientRequest(method, url, all, bytes, stream, timeout);
  }

  /** Sets a whole body. */
  public ClientRequest withBody(Bytes body) {
    return new ClientRequest(method, url, headers, body, null, timeout);
  }

  /**
   * Sets a body that is pulled as fast as the server takes it, and sent in chunks unless its length
   * is known. The client destroys the stream if it does not read it to the end.
   */
  public ClientRequest withBody(ReadStream<Bytes> body) {
    Objects.requireNonNull(body);
    return new ClientRequest(method, url, headers, Bytes.EMPTY, body, timeout);
  }

  /** As {@link #withBody(ReadStream)}, for a stream that must give exactly {@code length} bytes. */
  public ClientRequest withBody(ReadStream<Bytes> body, long length) {
    ClientOptions.require(length >= 0, "length cannot be negative", length);
    return withHeader("Content-Length", Long.toString(length)).withBody(body);
  }

  /** Replaces {@link ClientOptions#timeout} for this request. Zero is off. */
  public ClientRequest withTimeout(Duration limit) {
    ClientOptions.require(!limit.isNegative(), "timeout cannot be negative", limit);
    return new ClientRequest(method, url, headers, bytes, stream, limit);
  }

  public String method() {
    return method;
  }

  public Url url() {
    return url;
  }

  public Headers headers() {
    return headers;
  }

  /** Returns the whole body, which is empty if there is a {@link #stream}. */
  public Bytes bytes() {
    return bytes;
  }

  /** Returns the streamed body, if there is one. */
  public @Nullable ReadStream<Bytes> stream() {
    return stream;
  }

  /** Returns what {@link #withTimeout} was given, if anything. */
  public @Nullable Duration timeout() {
    return timeout;
  }

  /** Returns the method and URL, less the query, which may hold a secret. */
  @Override
  public String toString() {
    return method + " " + url.origin() + url.path();
  }
}
