package io.triloop.bench.scenario;

import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.result.Trial.Memory;

/** A server's memory in bytes after a full collection, or the growth of that. */
record Footprint(long heap, long direct, long resident) {
  static Footprint of(Memory memory) {
    return new Footprint(
        requireNonNullElse(memory.liveHeapBytes(), 0L),
        requireNonNullElse(memory.directBytes(), 0L),
        requireNonNullElse(memory.rssBytes(), 0L));
  }

  Footprint since(Footprint earlier) {
    return new Footprint(heap - earlier.heap, direct - earlier.direct, resident - earlier.resident);
  }
}
