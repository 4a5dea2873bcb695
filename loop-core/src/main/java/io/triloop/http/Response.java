package io.triloop.http;

import io.triloop.Bytes;
import io.triloop.spi.http.Statuses;
import io.triloop.spi.http.Syntax;
import io.triloop.stream.ReadStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a handler answers. It is immutable, and may be sent many times unless its body is a stream.
 *
 * <p>The server adds {@code Date} and decides the framing, so {@code Transfer-Encoding} is ignored,
 * {@code Connection} counts only if it says {@code close}, and {@code Content-Length} only where
 * the body cannot tell its own: for a stream, a 304, or an empty answer to {@code HEAD}.
 */
public final class Response {
  private static final Headers TEXT = Headers.of("Content-Type", "text/plain; charset=utf-8");

  private final int status;
  private final @Nullable String reason;
  private final Headers headers;
  private final Bytes bytes;
  private final @Nullable ReadStream<Bytes> stream;

  private Response(
      int status,
      @Nullable String reason,
      Headers headers,
      Bytes bytes,
      @Nullable ReadStream<Bytes> stream) {
    if (status < 200 || status > 599) {
      throw new IllegalArgumentException("status must be from 200 to 599, not " + status);
    }
    this.status = status;
    this.reason = reason;
    this.headers = Objects.requireNonNull(headers);
    this.bytes = Objects.requireNonNull(bytes);
    this.stream = stream;
  }

  /** Returns a response with no headers and no body. */
  public static Response of(int status) {
    return of(status, Headers.EMPTY, Bytes.EMPTY);
  }

  /** Returns a response with a whole body. */
  public static Response of(int status, Headers headers, Bytes body) {
    return new Response(status, null, headers, body, null);
  }

  /** Returns a 200 with {@code text} as plain UTF-8. */
  public static Response text(String text) {
    return text(200, text);
  }

  /** Returns a response with {@code text} as plain UTF-8. */
  public static Response text(int status, String text) {
    return of(status, TEXT, Bytes.of(text));
  }

  /** Sets a header, in place of any earlier values. To add one more, see {@link Headers#add}. */
  public Response withHeader(String name, String value) {
    return withHeaders(headers.with(name, value));
  }

  /** Replaces all the headers. */
  public Response withHeaders(Headers all) {
    return new Response(status, reason, all, bytes, stream);
  }

  /** Replaces the standard status text. One with a control character is refused. */
  public Response withReason(String text) {
    return new Response(status, Syntax.checkText("the status text", text), headers, bytes, stream);
  }

  /** Sets a whole body. */
  public Response withBody(Bytes body) {
    return new Response(status, reason, headers, body, null);
  }

  /**
   * Sets a body that is pulled as fast as the client takes it. The headers leave with its first
   * item, which may be empty. The server destroys the stream if it does not read it to the end.
   */
  public Response withBody(ReadStream<Bytes> body) {
    return new Response(status, reason, headers, Bytes.EMPTY, Objects.requireNonNull(body));
  }

  /** As {@link #withBody(ReadStream)}, for a stream that must give exactly {@code length} bytes. */
  public Response withBody(ReadStream<Bytes> body, long length) {
    if (length < 0) {
      throw new IllegalArgumentException("length cannot be negative: " + length);
    }
    return withHeader("Content-Length", Long.toString(length)).withBody(body);
  }

  public int status() {
    return status;
  }

  /** Returns the status text. */
  public String reason() {
    return reason != null ? reason : Statuses.reason(status);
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

  @Override
  public String toString() {
    return "Response[" + status + " " + reason() + "]";
  }
}
