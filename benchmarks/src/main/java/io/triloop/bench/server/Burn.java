package io.triloop.bench.server;

import java.time.Duration;

/**
 * A fixed amount of CPU work. Spinning until a time would do less work whenever the thread is
 * preempted, and could not be checked; this has a result that proves that it was done.
 */
public final class Burn {
  /** The state to start from. */
  public static final int SEED = 1;

  private Burn() {}

  /** Rounds of xorshift32. To work in slices, pass each slice the state that the last returned. */
  public static int run(int state, long rounds) {
    for (long i = 0; i < rounds; i++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
    }
    return state;
  }

  /** How many rounds this machine does in the given time. Finding out takes about 0.2 s. */
  public static long roundsFor(Duration time) {
    int rounds = 2_000_000;
    long fastest = Long.MAX_VALUE;
    int state = SEED;
    // Xorshift never reaches 0; testing for it keeps the compiler from dropping the work.
    for (int attempt = 0; attempt < 40 && state != 0; attempt++) {
      long start = System.nanoTime();
      state = run(state, rounds);
      fastest = Math.min(fastest, System.nanoTime() - start);
    }
    return Math.round((double) rounds * time.toNanos() / fastest);
  }
}
