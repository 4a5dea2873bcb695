package io.triloop;

/**
 * How large a runtime is. Zero leaves a size to the runtime, and a runtime ignores what its model
 * has no place for.
 *
 * @param loops event loops that share the connections: 1 on {@code "loop"}, where more make a
 *     cluster, and one a core on {@code "reactor"}
 * @param poolSize threads for {@code offload}: 4 on {@code "loop"}, 10 a core on {@code "reactor"},
 *     and unbounded on {@code "vthread"}
 * @param threads the kind of thread that blocks: {@code VIRTUAL} moves {@code reactor}'s {@code
 *     offload} to virtual threads, and {@code PLATFORM} gives {@code vthread} a platform thread a
 *     connection
 * @param sharedCodec makes {@code reactor} serve HTTP with the other runtimes' codec, over Reactor
 *     Netty's TCP server, in place of Reactor Netty's HTTP server
 */
public record RuntimeOptions(int loops, int poolSize, Threads threads, boolean sharedCodec) {
  public static final RuntimeOptions DEFAULTS = new RuntimeOptions(0, 0, Threads.DEFAULT, false);

  /** A kind of thread. */
  public enum Threads {
    DEFAULT,
    VIRTUAL,
    PLATFORM
  }

  public RuntimeOptions {
    if (loops < 0 || poolSize < 0) {
      throw new IllegalArgumentException(
          "sizes cannot be negative: loops " + loops + ", poolSize " + poolSize);
    }
  }

  public RuntimeOptions withLoops(int count) {
    return new RuntimeOptions(count, poolSize, threads, sharedCodec);
  }

  public RuntimeOptions withPoolSize(int count) {
    return new RuntimeOptions(loops, count, threads, sharedCodec);
  }

  public RuntimeOptions withThreads(Threads kind) {
    return new RuntimeOptions(loops, poolSize, kind, sharedCodec);
  }

  public RuntimeOptions withSharedCodec(boolean shared) {
    return new RuntimeOptions(loops, poolSize, threads, shared);
  }
}
