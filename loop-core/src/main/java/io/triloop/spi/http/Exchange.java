package io.triloop.spi.http;

import io.triloop.Bytes;
import io.triloop.http.Headers;
import io.triloop.http.Response;
import io.triloop.stream.ReadStream;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response, from input to output, with no I/O. A subclass may pass what has
 * been checked and decided here through another codec, by the protected methods.
 */
public class Exchange extends AbstractRequest {
  private static final byte[] CONTINUE = Output.ascii("HTTP/1.1 100 Continue\r\n\r\n");

  private final HttpConnection connection;
  private final RequestHead head;
  private final @Nullable BodyDecoder decoder;
  private @Nullable String target;
  private boolean owesContinue;
  private boolean watched;

  /** A streamed response, from the handler's answer to the stream's end. */
  private @Nullable Response streaming;

  private @Nullable BodyEncoder encoder;
  private boolean responseBegun;
  private boolean responseEnded;
  private boolean closesConnection;

  protected Exchange(HttpConnection connection, RequestHead head, @Nullable BodyDecoder decoder) {
    super(
        connection.transport.context(),
        connection.service.options().maxBodyBytes(),
        decoder != null);
    this.connection = connection;
    this.head = head;
    this.decoder = decoder;
    owesContinue = decoder != null && head.expectsContinue();
  }

  /** Moves the body from the input to its reader. Returns how many bytes it held. */
  int decodeBody() throws Refusal {
    if (decoder == null || body == null || connection.input.isEmpty()) {
      return 0;
    }
    owesContinue = false;
    Bytes data = decoder.decode(connection.input);
    body.offer(receive(data, decoder.isDone()), decoder.isDone());
    return data.length();
  }

  /** Returns what the body's reader gets for a checked piece, which may be empty. */
  protected Bytes receive(Bytes piece, boolean last) throws Refusal {
    return piece;
  }

  /** Writes a whole response, whose body is dropped unless the framing sends one. */
  protected void writeWhole(Response response, Framing framing) {
    framing.writeHead(response, head.isHttp10(), connection.output);
    if (framing.sendsBody()) {
      connection.output.put(response.bytes());
    }
  }

  /** Writes the head of a streamed response. */
  protected void writeHead(Response response, Framing framing) {
    framing.writeHead(response, head.isHttp10(), connection.output);
  }

  /** Writes an item of a streamed response, or its end if null. */
  protected void writeItem(@Nullable Bytes item) {
    Objects.requireNonNull(encoder).write(item, connection.output);
  }

  /** Ends the connection after this response, whatever its framing said. */
  protected final void closeAfterResponse() {
    closesConnection = true;
  }

  public boolean isBodyComplete() {
    return decoder == null || decoder.isDone();
  }

  /** Tells whether more of the body should be read now. */
  public boolean wantsBody() {
    return body != null && !isBodyComplete() && body.wantsData();
  }

  /** Tells whether to keep a read outstanding, only to learn that the client has gone. */
  public boolean wantsWatching() {
    return !responseEnded && (watched || streaming != null);
  }

  /** Returns the response's stream while it has more to give: see {@link #onItem}. */
  public @Nullable ReadStream<Bytes> stream() {
    return streaming == null ? null : streaming.stream();
  }

  public boolean hasResponseEnded() {
    return responseEnded;
  }

  boolean closesConnection() {
    return closesConnection;
  }

  /** Tells whether the client has said that it sends nothing after this request. */
  boolean isClientsLast() {
    return !head.keepsAlive() && isBodyComplete() && encoder == null;
  }

  /** Takes the handler's outcome. */
  public void onResponse(@Nullable Response response, @Nullable Throwable error) {
    if (error != null || response == null) {
      fail(error != null ? error : new NullPointerException("the handler gave no response"));
    } else if (responseEnded) {
      destroyStream(response, null);
    } else {
      try {
        respond(response);
      } catch (IllegalArgumentException badLength) {
        destroyStream(response, badLength);
        fail(badLength);
      }
    }
  }

  private void respond(Response response) {
    Framing framing = frame(response);
    if (framing.sendsBody() && response.stream() != null) {
      // The head waits for the first item, so that a stream that fails at once still gets a status.
      streaming = response;
      encoder = new BodyEncoder(framing.length(), framing.chunked());
      return;
    }
    writeWhole(response, begin(framing));
    destroyStream(response, null);
    end();
  }

  /** Takes the outcome of one read of {@link #stream}. */
  public void onItem(@Nullable Bytes item, @Nullable Throwable error) {
    Response response = streaming;
    if (response == null) {
      return;
    }
    if (error != null) {
      fail(error);
      return;
    }
    try {
      Objects.requireNonNull(encoder).check(item);
    } catch (RuntimeException wrongLength) {
      fail(wrongLength);
      return;
    }
    if (!responseBegun) {
      writeHead(response, begin(frame(response)));
    }
    writeItem(item);
    if (item == null) {
      streaming = null;
      end();
    }
  }

  private Framing frame(Response response) {
    // A client that is still owed its 100 may or may not send the body: only a close is safe.
    boolean keepAlive =
        head.keepsAlive()
            && !owesContinue
            && !closesConnection
            && !isRefused()
            && !connection.isShuttingDown();
    return Framing.of(response, head.isHeadMethod(), head.isHttp10(), keepAlive);
  }

  private Framing begin(Framing framing) {
    responseBegun = true;
    owesContinue = false;
    closesConnection = framing.close();
    return framing;
  }

  private void end() {
    responseEnded = true;
    if (body != null) {
      body.destroy(null);
    }
  }

  private void fail(Throwable error) {
    endEarly(error, onFailure(error));
  }

  /** Gives up on a client that is at fault. */
  void refuse(Refusal refusal) {
    Throwable error = refusal.toRequestError();
    closesConnection = true;
    abort(error);
    endEarly(error, refusal.response());
  }

  /** Gives up on a connection that has closed. */
  void abandon(Throwable reason) {
    if (!responseEnded) {
      abort(reason);
      endEarly(reason, null);
    }
  }

  /** Sends {@code answer} in place of the response, or cuts that short if it has begun. */
  private void endEarly(Throwable error, @Nullable Response answer) {
    if (responseEnded) {
      return;
    }
    Response cutShort = streaming;
    streaming = null;
    if (responseBegun || answer == null) {
      closesConnection = true;
      end();
    } else {
      respond(answer);
    }
    if (cutShort != null) {
      destroyStream(cutShort, error);
    }
  }

  private static void destroyStream(Response response, @Nullable Throwable reason) {
    ReadStream<Bytes> stream = response.stream();
    if (stream != null) {
      stream.destroy(reason);
    }
  }

  @Override
  public void demandBody() {
    sendContinue();
    connection.onDemand();
  }

  @Override
  public boolean pullBody() {
    sendContinue();
    return connection.pullBody();
  }

  private void sendContinue() {
    if (owesContinue) {
      owesContinue = false;
      connection.output.put(CONTINUE);
    }
  }

  @Override
  protected void watchClient() {
    watched = true;
    if (connection.inputEnded) {
      onClientEnd();
    } else if (!responseEnded) {
      connection.onDemand();
    }
  }

  @Override
  protected long contentLength() {
    return head.contentLength();
  }

  @Override
  public String method() {
    return head.method();
  }

  @Override
  public String target() {
    String text = target;
    if (text == null) {
      text = head.target();
      target = text;
    }
    return text;
  }

  @Override
  public Headers headers() {
    return head.headers();
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return connection.transport.remoteAddress();
  }
}
