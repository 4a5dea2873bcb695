package io.triloop.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.stream.ReadStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Data and probes for the tests of files and streams. */
final class IoFixtures {
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

  private IoFixtures() {}

  static Bytes noise(int length) {
    byte[] data = new byte[length];
    new Random(length).nextBytes(data);
    return Bytes.copyOf(data);
  }

  static ReadStream<Bytes> inChunks(AsyncRuntime runtime, Bytes data, int size) {
    List<Bytes> chunks =
        IntStream.range(0, Math.ceilDiv(data.length(), size))
            .mapToObj(i -> data.slice(i * size, Math.min(data.length(), (i + 1) * size)))
            .toList();
    return runtime.streams().from(chunks);
  }

  static Promise<Bytes> all(AsyncRuntime runtime, ReadStream<Bytes> stream) {
    return runtime.streams().collect(stream, Integer.MAX_VALUE);
  }

  /** Returns once the root context has had many turns in which to go on, if it were going to. */
  static void letItRun(AsyncRuntime runtime) {
    for (int turn = 0; turn < 5; turn++) {
      runtime.timers().sleep(Contract.ms(1)).await();
    }
  }

  /** Counts this process's descriptors whose targets begin with {@code prefix}. */
  static long descriptors(Object prefix) {
    assumeTrue(Files.isDirectory(DESCRIPTORS), "needs /proc");
    try (Stream<Path> open = Files.list(DESCRIPTORS)) {
      return open.filter(link -> target(link).startsWith(prefix.toString())).count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void assertNoneOpenIn(Path directory) {
    Contract.eventually("no file is open in " + directory, () -> descriptors(directory) == 0);
  }

  private static String target(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
