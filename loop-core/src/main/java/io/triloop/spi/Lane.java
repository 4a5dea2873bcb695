package io.triloop.spi;

/** The kinds of work that leave a context for another thread. */
public enum Lane {
  /** Blocks: file calls, and what users offload. */
  BLOCKING,
  /** Blocks for seconds, like a name lookup, and so may take only half of a bounded pool. */
  SLOW,
  /** Keeps a CPU busy. */
  COMPUTE
}
