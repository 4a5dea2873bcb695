package io.triloop.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeadersTest {
  @Test
  void findsNamesInAnyCaseButOnlyWhole() {
    Headers headers =
        Headers.of("Accept", " a: b ", "X^", "1", "accept", "", "Accept-Language", "d");
    assertThat(headers.getAll("ACCEPT")).containsExactly("a: b", "");
    assertThat(headers.get("Accept: a")).isNull();
    assertThat(headers.get("x~")).isNull();
    assertThat(headers.get("Acc")).isNull();
    assertThat(headers.with("accept", "new"))
        .hasToString("X^: 1\r\nAccept-Language: d\r\naccept: new\r\n");
  }

  @Test
  void dropsHopByHopFieldsAndThoseThatConnectionNames() {
    Headers headers =
        Headers.of("connection", "close, X-Hop", "x-hop", "1", "Upgrade", "h2c", "ETag", "v");
    assertThat(headers.withoutHopByHop()).hasToString("ETag: v\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\rb", "a\nb", "a\r\n", "a\0", "a\u010a", "a\u20ac"})
  void refusesTextThatCouldSplitAMessage(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Headers.of("Name", text));
    assertThatIllegalArgumentException().isThrownBy(() -> Headers.of(text, "value"));
    assertThatIllegalArgumentException().isThrownBy(() -> Response.of(200).withReason(text));
  }
}
