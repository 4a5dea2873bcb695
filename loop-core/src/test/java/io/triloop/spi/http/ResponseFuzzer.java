package io.triloop.spi.http;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Jazzer's target for the response parser, and the invariants that the property tests check. */
public final class ResponseFuzzer {
  private ResponseFuzzer() {}

  public static void fuzzerTestOneInput(byte[] wire) {
    Parsed whole = Responses.parse(wire);
    Random random = new Random(Arrays.hashCode(wire));
    List<Parsed> splits =
        List.of(
            Responses.parse(wire, () -> 1), Responses.parse(wire, () -> 1 + random.nextInt(40)));
    if (!splits.stream().allMatch(whole::equals)) {
      throw new AssertionError("whole: " + whole + "\nin pieces: " + splits);
    }
    // Either may refuse more than the other, but no message may mean two things.
    Parsed jetty = Responses.parseWithJetty(wire);
    if (!whole.refused() && !jetty.refused() && !whole.equals(jetty)) {
      throw new AssertionError("ours: " + whole + "\nJetty's: " + jetty);
    }
  }
}
