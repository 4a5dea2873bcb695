package io.triloop.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientRequestTest {
  @ParameterizedTest
  @CsvSource({
    "HTTP://Example.TEST, http://example.test/",
    "https://example.test:443?a=1#b, https://example.test/?a=1",
    "http://my_service:/a//b/../{c}, http://my_service/a//b/../{c}",
    "http://[::1]:8080/%41, http://[::1]:8080/%41",
    "http://bücher.test/😀 x, http://xn--bcher-kva.test/%F0%9F%98%80%20x",
    "http://a.test/@b.test#@c.test, http://a.test/@b.test"
  })
  void takesUrlsAsPeopleWriteThem(String given, String sent) {
    assertThat(ClientRequest.get(given).url()).hasToString(sent);
  }

  @ParameterizedTest
  @CsvSource({
    "example.test/a, http://",
    "ftp://example.test, http://",
    "http:///a, host",
    "http://a b/, host",
    "http://a.test\\.b.test/, host",
    "http://[::1/, host",
    "http://a.test：1/, host",
    "http://user:secret@a.test/, Authorization",
    "http://a.test:0/, port",
    "http://a.test:65536/, port",
    "http://a.test:8o/, port"
  })
  void saysWhatIsWrongWithAUrl(String url, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ClientRequest.get(url))
        .withMessageContaining(hint)
        .withMessageNotContaining("secret");
  }

  @Test
  void refusesLineBreaksEverywhere() {
    ClientRequest request = ClientRequest.get("http://a.test/");
    for (String bad : List.of("a\rb", "a\nb", "a\r\nB: c", "a\0b")) {
      List<Runnable> attempts =
          List.of(
              () -> ClientRequest.of(bad, "http://a.test/"),
              () -> ClientRequest.get("http://" + bad + "/"),
              () -> ClientRequest.get("http://a.test/" + bad),
              () -> ClientRequest.get("http://a.test/é?" + bad),
              () -> request.withHeader(bad, "value"),
              () -> request.withHeader("Name", bad));
      attempts.forEach(attempt -> assertThatIllegalArgumentException().isThrownBy(attempt::run));
    }
  }
}
