package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Fn;
import io.triloop.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/**
 * For suites whose baseline is the plain JDK call on JMH's own thread. Operations run one at a time
 * on both sides, so the difference is what a runtime adds: mostly its trip to another thread.
 */
public abstract class IoSuite extends Suite {
  @Param({"loop", "reactor", "vthread", "jdk"})
  public String runtime;

  private @Nullable AsyncRuntime started;

  /** Returns the trial's runtime, or null for the baseline. */
  protected final @Nullable AsyncRuntime started() {
    if (started == null && !runtime.equals("jdk")) {
      started = start(runtime);
    }
    return started;
  }

  /** Does an operation {@code count} times, and checks that each gave {@code expected}. */
  protected final long inTurn(
      int count,
      long expected,
      Fn<AsyncRuntime, Promise<? extends Number>> operation,
      Callable<? extends Number> baseline)
      throws Exception {
    AsyncRuntime on = started();
    long sum = 0;
    if (on != null) {
      sum = repeat(on, count, 1, () -> operation.apply(on).then(Number::longValue), each -> each);
    } else {
      for (int i = 0; i < count; i++) {
        sum += baseline.call().longValue();
      }
    }
    return check(sum, count * expected);
  }

  /** Makes a file that lasts for the trial. */
  protected final Path fileOf(byte[] content) throws IOException {
    Path file = Files.createTempFile("triloop", ".bin");
    keep(() -> Files.delete(file));
    return Files.write(file, content);
  }

  /** Makes lines like a log's, which gzip shrinks to about a fifth. */
  protected static Bytes logLines(int size) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    while (text.length() < size) {
      text.append("GET /items/").append(random.nextInt(100_000));
      text.append(" 200 ").append(random.nextInt(500)).append(" ms\n");
    }
    return Bytes.of(text.substring(0, size));
  }
}
