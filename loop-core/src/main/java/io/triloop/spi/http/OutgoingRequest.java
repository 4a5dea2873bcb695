package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.ClientRequest;
import io.triloop.http.Headers;
import io.triloop.http.RawHeaders;
import io.triloop.stream.ReadStream;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request as it goes on the wire: how it is framed is decided here, once for every runtime. */
public final class OutgoingRequest {
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE");
  private static final Set<String> EXPECTED_TO_HAVE_BODY = Set.of("POST", "PUT", "PATCH");
  private static final byte[] VERSION = Output.ascii(" HTTP/1.1\r\n");

  private final ClientRequest request;
  private final Headers headers;
  private final long length;
  private final @Nullable ReadStream<Bytes> stream;

  OutgoingRequest(ClientRequest request, OptionalLong streamLength, ClientCall call) {
    this.request = request;
    Headers given = request.headers();
    ReadStream<Bytes> source = request.stream();
    if (source == null) {
      boolean stated = !request.bytes().isEmpty() || EXPECTED_TO_HAVE_BODY.contains(method());
      length = stated ? request.bytes().length() : -1;
      stream = null;
    } else {
      String declared = given.get("Content-Length");
      length = declared != null ? Framing.parseLength(declared) : streamLength.orElse(-1);
      stream = new Upload(source, encoder(), call);
    }
    headers =
        RawHeaders.isPlain(given)
            ? given
            : given.without("Content-Length").without("Transfer-Encoding");
  }

  public Origin origin() {
    return request.url().origin();
  }

  public String method() {
    return request.method();
  }

  /** Returns the path and query. */
  public String target() {
    return request.url().target();
  }

  /** Returns the user's headers, less those that frame the body. */
  public Headers headers() {
    return headers;
  }

  /** Returns the Host to send, or null if the headers have one. */
  public @Nullable String missingHost() {
    return headers.contains("Host") ? null : origin().authority();
  }

  /** Returns the Content-Length to send, or -1: for a stream, that means chunks. */
  public long length() {
    return length;
  }

  /** Returns the whole body, which is empty if there is a {@link #stream}. */
  public Bytes bytes() {
    return request.bytes();
  }

  /** Returns the streamed body. If it fails or breaks its length, the call is aborted. */
  public @Nullable ReadStream<Bytes> stream() {
    return stream;
  }

  /** Tells whether sending this twice does no harm. */
  public boolean isRepeatable() {
    return stream == null && IDEMPOTENT.contains(method());
  }

  /** Tells whether the user has asked for the connection to end after this. */
  public boolean saysClose() {
    return !RawHeaders.isPlain(headers) && Framing.saysClose(headers);
  }

  BodyEncoder encoder() {
    return new BodyEncoder(length, length < 0);
  }

  /** Writes the head, and the body if it is whole. */
  void writeTo(Output output) {
    output.put(Output.ascii(method() + " " + target()));
    output.put(VERSION);
    String host = missingHost();
    if (host != null) {
      output.put(Output.ascii("Host: " + host + "\r\n"));
    }
    output.put(RawHeaders.lines(headers));
    Framing.writeLength(length, stream != null, output);
    output.putLineEnd();
    output.put(bytes());
  }

  /** The user's stream, held to its length. Its failure is the call's, just as it is. */
  private record Upload(ReadStream<Bytes> source, BodyEncoder encoder, ClientCall call)
      implements ReadStream<Bytes> {
    @Override
    public Promise<@Nullable Bytes> read() {
      return call.context()
          .<@Nullable Bytes>call(
              () ->
                  Promise.<@Nullable Bytes>attempt(source::read)
                      .<@Nullable Bytes>then(this::pass)
                      .catchCompose(this::fail));
    }

    private @Nullable Bytes pass(@Nullable Bytes item) {
      encoder.check(item);
      call.onUploaded(item == null);
      return item;
    }

    private Promise<@Nullable Bytes> fail(Throwable error) {
      if (call.isOpen()) {
        call.abort(error);
      }
      return Promise.<@Nullable Bytes>reject(error);
    }

    /** Does nothing: the call destroys the source as it ends. */
    @Override
    public void destroy(@Nullable Throwable reason) {}
  }
}
