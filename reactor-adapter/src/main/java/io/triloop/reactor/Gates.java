package io.triloop.reactor;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.http.Headers;
import io.triloop.http.RawHeaders;
import io.triloop.spi.http.Output;
import reactor.netty.http.HttpDecoderSpec;

/** What the server's and the client's gates share. Each checks input before Netty's decoder. */
final class Gates {
  private static final AsciiString CONTENT_LENGTH = AsciiString.cached("Content-Length");
  private static final AsciiString TRANSFER_ENCODING = AsciiString.cached("Transfer-Encoding");

  private Gates() {}

  /** Sets a decoder up to take whatever a gate lets through, and not to check it again. */
  @SuppressWarnings("deprecation") // The default would cut a body into pieces of 8 KiB.
  static <S extends HttpDecoderSpec<S>> S trusting(S decoder, int maxHeaderBytes) {
    return decoder
        .maxInitialLineLength(maxHeaderBytes)
        .maxHeaderSize(maxHeaderBytes)
        .maxChunkSize(Integer.MAX_VALUE)
        .validateHeaders(false);
  }

  /** Adds {@code headers} as views of their bytes, which Netty encodes faster than strings. */
  static void addAll(Headers headers, HttpHeaders fields) {
    Bytes raw = RawHeaders.lines(headers);
    var lines = new AsciiString(RawBytes.array(raw), RawBytes.offset(raw), raw.length(), false);
    for (int line = 0; line < lines.length(); ) {
      int colon = lines.indexOf(':', line);
      int value = lines.byteAt(colon + 1) == ' ' ? colon + 2 : colon + 1;
      int end = lines.indexOf('\r', value);
      fields.add(lines.subSequence(line, colon, false), lines.subSequence(value, end, false));
      line = end + 2;
    }
  }

  /** Adds the header that says how a body ends, if any. Netty's own would be in lower case. */
  static void describeLength(long length, boolean otherwiseChunked, HttpHeaders fields) {
    if (length >= 0) {
      fields.add(CONTENT_LENGTH, Long.toString(length));
    } else if (otherwiseChunked) {
      fields.add(TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    }
  }

  /** Frames a checked piece of a body plainly: Netty has its own ideas of chunk lines. */
  static Bytes[] frame(Bytes piece, boolean chunked, boolean last) {
    if (!chunked) {
      return new Bytes[] {piece};
    }
    Output chunks = new Output();
    chunks.putChunk(piece);
    if (last) {
      chunks.putLastChunk();
    }
    return chunks.take();
  }

  /** Gives input to the decoder behind {@code gate}, which deals with it before this returns. */
  static void admit(ChannelHandlerContext gate, Bytes... checked) {
    for (Bytes part : checked) {
      if (!part.isEmpty()) {
        gate.fireChannelRead(Buffers.wrap(part));
      }
    }
  }
}
