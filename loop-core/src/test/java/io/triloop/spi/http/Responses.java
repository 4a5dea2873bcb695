package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.Bytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntSupplier;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;

/** Parses the answer to one request and then the close, with our codec or with Jetty's. */
final class Responses {
  private Responses() {}

  static Parsed parse(byte[] wire) {
    return parse(wire, () -> wire.length);
  }

  /** Feeds {@code wire} in pieces of the lengths that {@code pieces} gives. */
  static Parsed parse(byte[] wire, IntSupplier pieces) {
    ResponseParser parser = new ResponseParser(false, Requests.LIMIT);
    StringBuilder body = new StringBuilder();
    try {
      for (int at = 0, length; at < wire.length && !parser.isDone(); at += length) {
        length = Math.min(pieces.getAsInt(), wire.length - at);
        body.append(parser.feed(Bytes.copyOf(wire, at, length)).text(ISO_8859_1));
      }
    } catch (Refusal e) {
      return new Parsed(List.of(), true);
    }
    parser.feedEnd();
    if (!parser.isDone()) {
      return new Parsed(List.of(), true);
    }
    // Described only now, to show that later input has not overwritten the head.
    StringBuilder text = new StringBuilder(parser.head().status() + "\n");
    parser.head().headers().forEach((name, value) -> text.append(Requests.field(name, value)));
    return new Parsed(List.of(text.append(body).toString()), false);
  }

  static Parsed parseWithJetty(byte[] wire) {
    ByteBuffer buffer = ByteBuffer.wrap(wire);
    ResponseRecorder recorder;
    do {
      recorder = new ResponseRecorder();
      HttpParser parser = new HttpParser(recorder, 2 * Requests.LIMIT, HttpCompliance.RFC9110);
      try {
        if (!parser.parseNext(buffer) && !recorder.refused) {
          parser.atEOF();
          parser.parseNext(buffer);
        }
      } catch (AssertionError jettysOwn) {
        return new Parsed(List.of(), true); // With -ea, some of its refusals trip an assertion.
      }
    } while (recorder.status < 200 && recorder.status != 101 && !recorder.messages.isEmpty());
    return new Parsed(recorder.messages, recorder.messages.isEmpty());
  }

  private static final class ResponseRecorder extends Requests.Recorder
      implements HttpParser.ResponseHandler {
    int status;

    @Override
    public void startResponse(HttpVersion version, int code, String reason) {
      status = code;
      text.append(code).append('\n');
    }
  }
}
