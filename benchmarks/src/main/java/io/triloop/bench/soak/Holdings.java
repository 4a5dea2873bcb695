package io.triloop.bench.soak;

import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Sample;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a server's process holds at one moment. */
record Holdings(Map<Resource, Long> amounts) {
  /** Each with what it may grow by without a leak: pools and caches that fill to a fixed size. */
  enum Resource {
    CONNECTIONS("open connections", 0),
    PENDING("pending operations", 0),
    DESCRIPTORS("descriptors", 0),
    THREADS("threads", SoakServer.POOL_SIZE),
    HEAP("live heap, KiB", 2 << 10),
    DIRECT("direct memory, KiB", 8 << 10);

    private final String label;
    private final long slack;

    Resource(String label, long slack) {
      this.label = label;
      this.slack = slack;
    }
  }

  static Holdings of(ChildProcess server) throws IOException {
    // Counted before collecting garbage, which would close a leaked channel and hide it.
    Sample sample = server.sample();
    var memory = server.memory();
    return new Holdings(
        Map.of(
            Resource.CONNECTIONS, count(sample, Resource.CONNECTIONS),
            Resource.PENDING, count(sample, Resource.PENDING),
            Resource.DESCRIPTORS, count(sample, Resource.DESCRIPTORS),
            Resource.THREADS, count(sample, Resource.THREADS),
            Resource.HEAP, Objects.requireNonNull(memory.liveHeapBytes()) >> 10,
            Resource.DIRECT, Objects.requireNonNull(memory.directBytes()) >> 10));
  }

  private static long count(Sample sample, Resource resource) {
    return (long) sample.counter(resource.name());
  }

  private long amount(Resource resource) {
    return Objects.requireNonNull(amounts.get(resource));
  }

  boolean isAtRest() {
    return amount(Resource.CONNECTIONS) == 0 && amount(Resource.PENDING) == 0;
  }

  List<String> leaksSince(Holdings before) {
    return Arrays.stream(Resource.values())
        .filter(resource -> amount(resource) > allowed(resource, before))
        .map(leak -> "%s: %d, over %d".formatted(leak.label, amount(leak), allowed(leak, before)))
        .toList();
  }

  private static long allowed(Resource resource, Holdings before) {
    boolean mustBeNone = resource == Resource.CONNECTIONS || resource == Resource.PENDING;
    return mustBeNone ? 0 : before.amount(resource) + resource.slack;
  }

  List<String> describeSince(Holdings before) {
    return Arrays.stream(Resource.values())
        .map(r -> "%-20s %7d before %7d after".formatted(r.label, before.amount(r), amount(r)))
        .toList();
  }
}
