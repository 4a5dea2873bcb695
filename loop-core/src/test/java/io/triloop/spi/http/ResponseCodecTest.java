package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponseCodecTest {
  private final Random random = new Random(9112);

  /** A tilde stands for CRLF. */
  private static byte[] wire(String escaped) {
    return escaped.translateEscapes().replace("~", "\r\n").getBytes(ISO_8859_1);
  }

  @Test
  void readsValidResponsesAsJettyDoesWhereverTheyAreSplit() {
    for (int i = 0; i < 600; i++) {
      byte[] wire = Samples.validResponse(random);
      Parsed whole = Responses.parse(wire);
      assertThat(whole.messages()).hasSize(1);
      assertThat(whole).isEqualTo(Responses.parseWithJetty(wire));
      assertThat(Responses.parse(wire, () -> 1)).isEqualTo(whole);
      for (int cut = 1; cut < wire.length; cut++) {
        int[] pieces = {cut, wire.length};
        assertThat(Responses.parse(wire, Arrays.stream(pieces).iterator()::nextInt))
            .isEqualTo(whole);
      }
    }
  }

  @Test
  void neverTakesPartOfADelimitedResponseForAll() {
    for (String text :
        new String[] {
          "HTTP/1.1 100 Go~~HTTP/1.1 200 OK~Content-Length: 2~~ok",
          "HTTP/1.1 200 OK~Transfer-Encoding: chunked~~2~ok~0~A: b~~"
        }) {
      byte[] wire = wire(text);
      for (int length = 0; length <= wire.length; length++) {
        assertThat(Responses.parse(Arrays.copyOf(wire, length)).refused())
            .isEqualTo(length < wire.length);
      }
    }
  }

  @Test
  void neverReadsADamagedResponseInTwoWays() {
    int refused = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] wire = Samples.damage(random, Samples.validResponse(random));
      ResponseFuzzer.fuzzerTestOneInput(wire);
      refused += Responses.parse(wire).refused() ? 1 : 0;
    }
    assertThat(refused).isBetween(5000, 18_000);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HTTP/1.1 200 OK\\n\\n | a bare LF ends a line for some proxies and not for others
          HTTP/1.1  200 OK~~ | the grammar has one space
          ~HTTP/1.1 200 OK~~ | bytes before a response belong to the last one, whose length was wrong
          HTTP/1.1 101 Switching~Upgrade: x~~ | the API has no upgrades
          HTTP/2.0 200 OK~~ | HTTP/2 has no status line
          HTTP/1.0 200 OK~Transfer-Encoding: chunked~~0~~ | HTTP/1.0 has no chunks
          HTTP/1.1 200 OK~Transfer-Encoding: gzip, chunked~~0~~ | a user would take the coded bytes for the body
          """)
  void refusesOnPurposeWhatJettyAccepts(String response, String reason) {
    assertThat(Responses.parseWithJetty(wire(response)).refused()).as(reason).isFalse();
    assertThat(Responses.parse(wire(response)).refused()).as(reason).isTrue();
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HTTP/1.2 200 OK~~ | RFC 9110 reads a later minor version as 1.1
          """)
  void acceptsOnPurposeWhatJettyRefuses(String response, String reason) {
    assertThat(Responses.parseWithJetty(wire(response)).refused()).as(reason).isTrue();
    assertThat(Responses.parse(wire(response)).refused()).as(reason).isFalse();
  }
}
