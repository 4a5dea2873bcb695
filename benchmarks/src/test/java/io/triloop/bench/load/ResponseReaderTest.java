package io.triloop.bench.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProtocolException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseReaderTest {
  private static final Request HELLO = Request.get("/").expecting("hello");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello",
        "HTTP/1.1 200 OK\r\nconnection: Keep-Alive\r\nCONTENT-LENGTH:5 \r\n\r\nhello",
        "HTTP/1.1 200\r\nTransfer-Encoding: chunked\r\n\r\n2;x=y\r\nhe\r\n3\r\nllo\r\n0\r\nA: b\r\n\r\n",
        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"
      })
  void readsAResponseInPiecesOfAnySizeAndStopsAtItsEnd(String response) throws Exception {
    byte[] bytes = (response + "HTTP/1.1 next").getBytes(US_ASCII);
    for (int piece = 1; piece <= bytes.length; piece++) {
      ResponseReader reader = reader(HELLO);
      int at = 0;
      while (!reader.isDone()) {
        at = reader.read(bytes, at, Math.min(at + piece, bytes.length));
      }
      assertThat(at).isEqualTo(response.length());
      assertThat(reader.fault()).isNull();
      assertThat(reader.closes()).isFalse();
    }
  }

  @Test
  void namesAWrongStatusLengthOrContent() throws Exception {
    assertThat(read(HELLO, "HTTP/1.1 500 X\r\nContent-Length: 5\r\n\r\nhello").fault())
        .isEqualTo("status 500");
    assertThat(read(HELLO, "HTTP/1.1 200 X\r\nContent-Length: 6\r\n\r\nhello!").fault())
        .contains("6 bytes instead of 5");
    assertThat(read(HELLO, "HTTP/1.1 200 X\r\nContent-Length: 5\r\n\r\nhullo").fault())
        .contains("other content");
  }

  @Test
  void aResponseOfNoStatedLengthEndsWithItsConnection() throws Exception {
    ResponseReader reader = read(HELLO, "HTTP/1.0 200 OK\r\n\r\nhello");
    assertThat(reader.isDone()).isFalse();
    reader.endOfInput();
    assertThat(reader.isDone() && reader.closes()).isTrue();
    assertThat(reader.fault()).isNull();
  }

  @Test
  void noContentHasNoBody() throws Exception {
    assertThat(read(Request.get("/").expectingStatus(204), "HTTP/1.1 204 X\r\n\r\n").isDone())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SSH-2.0-OpenSSH_9.2\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: -1\r\n",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nab\r\n"
      })
  void refusesWhatIsMalformed(String response) {
    assertThatThrownBy(() -> read(HELLO, response)).isInstanceOf(ProtocolException.class);
  }

  private static ResponseReader read(Request request, String response) throws ProtocolException {
    ResponseReader reader = reader(request);
    reader.read(response.getBytes(US_ASCII), 0, response.length());
    return reader;
  }

  private static ResponseReader reader(Request request) {
    ResponseReader reader = new ResponseReader(false, request);
    reader.expect(request);
    return reader;
  }
}
