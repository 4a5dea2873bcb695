package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;

/**
 * Parses a stream of requests, with our codec or with Jetty's, into a form that can be compared.
 */
final class Requests {
  static final int LIMIT = 1024;

  private Requests() {}

  static Parsed parse(byte[] wire) {
    return parse(wire, () -> wire.length);
  }

  /** Feeds {@code wire} in pieces of the lengths that {@code pieces} gives. */
  static Parsed parse(byte[] wire, IntSupplier pieces) {
    List<String> messages = new ArrayList<>();
    Input input = new Input();
    RequestHead head = null;
    BodyDecoder decoder = null;
    StringBuilder body = new StringBuilder();
    try {
      for (int at = 0, length; at < wire.length; at += length) {
        length = Math.min(pieces.getAsInt(), wire.length - at);
        input.append(Bytes.copyOf(wire, at, length));
        while (head != null || (head = RequestHead.parse(input, LIMIT)) != null) {
          decoder = decoder != null ? decoder : head.body(LIMIT);
          if (decoder != null) {
            body.append(decoder.decode(input).text(ISO_8859_1));
            if (!decoder.isDone()) {
              break;
            }
          }
          // Described only now, to show that later input has not overwritten the head.
          StringBuilder text = new StringBuilder(head.method() + " " + head.target() + "\n");
          head.headers().forEach((name, value) -> text.append(field(name, value)));
          messages.add(text.append(body).toString());
          head = null;
          decoder = null;
          body.setLength(0);
        }
      }
      return new Parsed(messages, false);
    } catch (Refusal e) {
      return new Parsed(messages, true);
    }
  }

  // Jetty gives well-known names and values in its own letter case.
  static String field(String name, String value) {
    return (name + "=" + value + "\n").toLowerCase(Locale.ROOT);
  }

  static Parsed parseWithJetty(byte[] wire) {
    RequestRecorder recorder = new RequestRecorder();
    ByteBuffer buffer = ByteBuffer.wrap(wire);
    // A parser for each message, since whether a connection persists is not the codec's concern.
    for (int count = -1; count < recorder.messages.size() && !recorder.refused; ) {
      count = recorder.messages.size();
      new HttpParser(recorder, 2 * LIMIT, HttpCompliance.RFC9110).parseNext(buffer);
    }
    return new Parsed(recorder.messages, recorder.refused);
  }

  private static final class RequestRecorder extends Recorder implements HttpParser.RequestHandler {
    @Override
    public void startRequest(String method, String target, HttpVersion version) {
      text.setLength(0);
      text.append(method).append(' ').append(target).append('\n');
    }
  }

  abstract static class Recorder implements HttpParser.HttpHandler {
    final List<String> messages = new ArrayList<>();
    final StringBuilder text = new StringBuilder();
    boolean refused;

    @Override
    public void parsedHeader(HttpField field) {
      text.append(field(field.getName(), field.getValue()));
    }

    @Override
    public boolean headerComplete() {
      return false;
    }

    @Override
    public boolean content(ByteBuffer data) {
      text.append(ISO_8859_1.decode(data));
      return false;
    }

    @Override
    public boolean contentComplete() {
      return false;
    }

    @Override
    public boolean messageComplete() {
      messages.add(text.toString());
      return true;
    }

    @Override
    public void earlyEOF() {
      refused = true;
    }

    @Override
    public void badMessage(HttpException failure) {
      refused = true;
    }
  }
}
