package io.triloop.spi.http;

import io.triloop.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads the answer to one request, with no I/O. It steps over interim responses, and then delimits
 * the body as RFC 9112 section 6.3 says: not at all, by chunks, by length, or by the close.
 */
public final class ResponseParser {
  private final Input input = new Input();
  private final boolean toHead;
  private final int headLimit;
  private @Nullable ResponseHead head;

  /** Null until there is a head, and for a body that the close ends. */
  private @Nullable BodyDecoder body;

  private boolean closed;

  /** Takes whether the request was a {@code HEAD}, and the most bytes for a head or trailers. */
  public ResponseParser(boolean toHead, int headLimit) {
    this.toHead = toHead;
    this.headLimit = headLimit;
  }

  /** Takes the next bytes, and returns the part of the body among them, which may be nothing. */
  public Bytes feed(Bytes data) throws Refusal {
    input.append(data);
    while (head == null) {
      ResponseHead next = ResponseHead.parse(input, headLimit);
      if (next == null) {
        return Bytes.EMPTY;
      }
      if (next.status() == 101) {
        throw Refusal.malformed("the server has switched protocols");
      }
      if (next.status() >= 200) {
        head = next;
        body = decoderFor(next);
      }
    }
    return body == null ? input.take(input.length()) : body.decode(input);
  }

  private @Nullable BodyDecoder decoderFor(ResponseHead response) {
    if (toHead || response.status() == 204 || response.status() == 304) {
      return BodyDecoder.ofLength(0);
    }
    if (response.endsChunked) {
      return BodyDecoder.chunked(headLimit);
    }
    return response.contentLength < 0 ? null : BodyDecoder.ofLength(response.contentLength);
  }

  /** Takes the end of the connection. Unless this {@link #isDone} then, the response was cut. */
  public void feedEnd() {
    closed = true;
  }

  /** Returns the final response's head, once it is whole. */
  public @Nullable ResponseHead head() {
    return head;
  }

  public boolean isDone() {
    return head != null && (body == null ? closed : body.isDone());
  }

  /** Tells whether the response is over, and the next bytes can only be the next one's. */
  public boolean isReusable() {
    if (head == null || closed || !isDone() || !input.isEmpty()) {
      return false;
    }
    // A server that announces a body with a 204 may well go on to send it.
    boolean doubtful = head.status() == 204 && (head.contentLength > 0 || head.endsChunked);
    return head.keepsAlive() && !doubtful;
  }
}
