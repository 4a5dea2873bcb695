package io.triloop.bench.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  @Test
  void ratesAreReadAsPeopleWriteThemUnlessAmbiguous() {
    for (String text :
        List.of(
            "2000",
            "2000/s",
            "2k",
            "2 000 req/s",
            "2_000 RPS",
            "120000/min",
            "2000 requests per second")) {
      assertThat(Units.parseRate(text)).as(text).isEqualTo(2000);
    }
    for (String text : List.of("2,000", "2.000", "0", "-5", "fast", "5/day", "1e3")) {
      assertThatThrownBy(() -> Units.parseRate(text))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining(text);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "20ms,PT0.02S",
    "20 ms,PT0.02S",
    "1.5s,PT1.5S",
    ".5 S,PT0.5S",
    "250µs,PT0.00025S",
    "2 minutes,PT2M",
    "0,PT0S"
  })
  void readsDurations(String text, Duration expected) {
    assertThat(Units.parseDuration(text)).isEqualTo(expected);
    assertThat(Units.parseDuration(Units.formatDuration(expected))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"4KiB,4096", "4 kb,4000", "512m,536870912", "1.5 GiB,1610612736", "13 bytes,13"})
  void readsSizes(String text, long expected) {
    assertThat(Units.parseSize(text)).isEqualTo(expected);
    assertThat(Units.parseSize(Units.formatSize(expected))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20|needs a unit",
        "20 KiB|unknown unit",
        "-1s|not a duration",
        "1,5s|not a duration",
        "9999999999h|too large"
      })
  void refusesWhatIsUnclear(String text, String cause) {
    assertThatThrownBy(() -> Units.parseDuration(text))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }
}
