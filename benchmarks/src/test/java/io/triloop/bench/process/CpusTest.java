package io.triloop.bench.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CpusTest {
  // Numbers that no machine has, so that its own hardware threads play no part.
  private static final List<Integer> FOUR = Cpus.parse("9000-9002,9007\n");

  @Test
  void theServerAndTheGeneratorGetDisjointCpus() {
    assertThat(new Cpus(4, FOUR).split(1))
        .isEqualTo(new Cpus.Split(1, List.of(9000), List.of(9001, 9002, 9007), true));
  }

  @Test
  void aQuotaLimitsTheGeneratorsShare() {
    assertThat(new Cpus(2, FOUR).split(1).generator()).containsExactly(9001);
  }

  @Test
  void theSplitSaysWhenCpusAreShared() {
    assertThat(new Cpus(4, FOUR).split(4).disjoint()).isFalse();
    assertThat(new Cpus(4, List.of()).split(1).disjoint()).isFalse();
  }
}
