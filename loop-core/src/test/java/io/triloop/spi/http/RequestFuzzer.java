package io.triloop.spi.http;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Jazzer's target for the request parser, and the invariants that the property tests check. */
public final class RequestFuzzer {
  private RequestFuzzer() {}

  public static void fuzzerTestOneInput(byte[] wire) {
    Parsed whole = Requests.parse(wire);
    Random random = new Random(Arrays.hashCode(wire));
    for (Parsed split :
        List.of(
            Requests.parse(wire, () -> 1), Requests.parse(wire, () -> 1 + random.nextInt(40)))) {
      // A bad head that has not ended yet may be found out later, but never accepted.
      if (!split.messages().equals(whole.messages()) || (split.refused() && !whole.refused())) {
        throw new AssertionError("whole: " + whole + "\nin pieces: " + split);
      }
    }
    // Either may refuse more than the other, but no message may mean two things.
    List<String> jetty = Requests.parseWithJetty(wire).messages();
    int shared = Math.min(jetty.size(), whole.messages().size());
    if (!jetty.subList(0, shared).equals(whole.messages().subList(0, shared))) {
      throw new AssertionError("ours: " + whole + "\nJetty's: " + jetty);
    }
  }
}
