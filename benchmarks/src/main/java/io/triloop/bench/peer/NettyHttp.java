package io.triloop.bench.peer;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import io.triloop.bench.server.RouteException;
import io.triloop.bench.server.Routes;
import java.time.Instant;
import java.util.Date;
import java.util.Iterator;

/** What the two contenders on Netty's codec need, to check and answer as the runtimes do. */
final class NettyHttp {
  private record Stamp(long second, AsciiString text) {}

  private static final AsciiString TEXT = AsciiString.cached(Routes.TEXT);
  private static final ByteBuf HELLO =
      Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeBytes(Routes.HELLO.getBytes(UTF_8)));

  private static volatile Stamp stamp = new Stamp(0, AsciiString.EMPTY_STRING);

  private NettyHttp() {}

  static ByteBuf hello() {
    return HELLO.duplicate();
  }

  static ByteBuf text(String text) {
    return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
  }

  static void describe(HttpHeaders response, ByteBuf body) {
    response.set(DATE, date()).set(CONTENT_TYPE, TEXT).setInt(CONTENT_LENGTH, body.readableBytes());
  }

  /** The check that Netty's decoder leaves out. */
  static void requireOneHost(HttpVersion version, HttpHeaders request) {
    Iterator<? extends CharSequence> hosts = request.valueCharSequenceIterator(HOST);
    boolean present = hosts.hasNext() && hosts.next() != null;
    if (present ? hosts.hasNext() : version.equals(HttpVersion.HTTP_1_1)) {
      throw new RouteException(400, "a request needs exactly one Host header");
    }
  }

  private static AsciiString date() {
    long second = System.currentTimeMillis() / 1000;
    Stamp current = stamp;
    if (current.second() != second) {
      String text = DateFormatter.format(Date.from(Instant.ofEpochSecond(second)));
      current = new Stamp(second, new AsciiString(text));
      stamp = current;
    }
    return current.text();
  }
}
