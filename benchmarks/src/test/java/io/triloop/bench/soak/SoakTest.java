package io.triloop.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.triloop.bench.cli.Cli;
import io.triloop.bench.soak.Holdings.Resource;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoakTest {
  @Tag("slow")
  @Timeout(120)
  @ParameterizedTest
  @ValueSource(strings = {"loop", "reactor", "vthread"})
  void aShortSoakFindsNothing(String runtime) {
    Cli soak = Cli.run("soak", "--runtime", runtime, "--duration", "2s");
    assertThat(soak.out()).startsWith(runtime + ": passed");
    assertThat(soak.exit()).isZero();
  }

  @ParameterizedTest
  @EnumSource(Resource.class)
  void growthOfAnyResourceIsALeak(Resource grown) {
    Map<Resource, Long> amounts = new EnumMap<>(Resource.class);
    for (Resource resource : Resource.values()) {
      amounts.put(resource, 0L);
    }
    Holdings before = new Holdings(Map.copyOf(amounts));
    amounts.put(grown, 10_000L);
    assertThat(before.leaksSince(before)).isEmpty();
    assertThat(new Holdings(amounts).leaksSince(before))
        .singleElement()
        .asString()
        .contains("10000");
  }

  @Test
  void oneWrongByteIsAFault() {
    byte[] got = Payload.of(1000);
    got[700]++;
    assertThatIOException()
        .isThrownBy(() -> Client.check(got, Payload.of(1000)))
        .withMessageContaining("from byte 700");
  }

  @Test
  void badOptionsAreRefusedBeforeAnythingRuns() {
    Cli unknown = Cli.run("soak", "--runtime", "loop,fibers");
    assertThat(unknown.exit()).isEqualTo(2);
    assertThat(unknown.err()).contains("fibers", "vthread").hasLineCount(1);
    assertThat(Cli.run("soak", "--duration", "0s").exit()).isEqualTo(2);
  }
}
