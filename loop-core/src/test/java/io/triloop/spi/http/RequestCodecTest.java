package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestCodecTest {
  private final Random random = new Random(9112);

  private static byte[] wire(String escaped) {
    return escaped.translateEscapes().getBytes(ISO_8859_1);
  }

  @Test
  void readsValidRequestsAsJettyDoesWhereverTheyAreSplit() {
    for (int i = 0; i < 300; i++) {
      byte[] wire = Samples.valid(random, 3);
      Parsed whole = Requests.parse(wire);
      assertThat(whole.messages()).hasSize(3);
      assertThat(whole).isEqualTo(Requests.parseWithJetty(wire));
      assertThat(Requests.parse(wire, () -> 1)).isEqualTo(whole);
      for (int cut = 1; cut < wire.length; cut++) {
        int[] pieces = {cut, wire.length};
        assertThat(Requests.parse(wire, Arrays.stream(pieces).iterator()::nextInt))
            .isEqualTo(whole);
      }
    }
  }

  @Test
  void neverReadsADamagedRequestInTwoWays() {
    int refused = 0;
    for (int i = 0; i < 10_000; i++) {
      byte[] wire = Samples.damaged(random);
      RequestFuzzer.fuzzerTestOneInput(wire);
      refused += Requests.parse(wire).refused() ? 1 : 0;
    }
    assertThat(refused).isBetween(3000, 9000);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET / HTTP/1.1\\nHost: a\\n\\n | a bare LF ends a line for some proxies and not for others
          GET  / HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n | lenient spacing has been used for smuggling
          GET /\\351 HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n | a target is ASCII
          GET /#part HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n | a fragment is never sent
          GET path HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n | Jetty checks the target's form after its parser
          CONNECT a:1 HTTP/1.1\\r\\nHost: a:1\\r\\n\\r\\n | the API has no tunnels
          GET / HTTP/1.1\\r\\nHost:\\r\\n\\r\\n | an http URL needs a host
          GET / HTTP/1.1\\r\\nHost: a\\r\\nExpect: more\\r\\n\\r\\n | Jetty answers 417 after its parser
          GET / HTTP/2.0\\r\\nHost: a\\r\\n\\r\\n | Jetty lets HTTP/2's preface through
          PUT / HTTP/1.0\\r\\nTransfer-Encoding: chunked\\r\\n\\r\\n0\\r\\n\\r\\n | HTTP/1.0 has no chunks
          PUT / HTTP/1.1\\r\\nHost: a\\r\\nTransfer-Encoding: gzip, chunked\\r\\n\\r\\n0\\r\\n\\r\\n | a handler would take the coded bytes for the body
          """)
  void refusesOnPurposeWhatJettyAccepts(String request, String reason) {
    assertThat(Requests.parseWithJetty(wire(request)).messages()).as(reason).hasSize(1);
    assertThat(Requests.parse(wire(request)).refused()).as(reason).isTrue();
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET / HTTP/1.2\\r\\nHost: a\\r\\n\\r\\n | RFC 9110 reads a later minor version as 1.1
          """)
  void acceptsOnPurposeWhatJettyRefuses(String request, String reason) {
    assertThat(Requests.parseWithJetty(wire(request)).refused()).as(reason).isTrue();
    assertThat(Requests.parse(wire(request)).messages()).as(reason).hasSize(1);
  }

  @Test
  void findsEveryControlCharacterAtEveryPlaceInAWord() {
    for (int filler : new int[] {'\t', ' ', '~', 0x80, 0xff}) {
      for (int value = 0; value < 256; value++) {
        for (int place = 0; place < 20; place++) {
          byte[] text = new byte[20];
          Arrays.fill(text, (byte) filler);
          text[place] = (byte) value;
          boolean control = (value < ' ' && value != '\t') || value == 0x7f;
          assertThat(Syntax.textEnd(text, 0, text.length)).isEqualTo(control ? place : text.length);
        }
      }
    }
  }
}
