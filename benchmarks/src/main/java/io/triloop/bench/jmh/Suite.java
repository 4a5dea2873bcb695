package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What every suite shares. A suite has a {@code runtime} parameter that lists the three runtimes
 * and its baselines, so that a report draws them in one chart. Each invocation runs a batch, since
 * crossing from JMH's thread costs more than most operations, and checks the batch's result.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = MILLISECONDS)
@Measurement(iterations = 5, time = 150, timeUnit = MILLISECONDS)
// A heap that is still growing would have its page faults counted as the cost of allocating.
@Fork(
    value = 1,
    jvmArgs = {"-Xms768m", "-Xmx768m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public abstract class Suite {
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Returns {@code resource}, which is closed when the trial ends, newest first. */
  protected final <T extends AutoCloseable> T keep(T resource) {
    resources.push(resource);
    return resource;
  }

  /** Makes a runtime that lasts for the trial. */
  protected final AsyncRuntime start(String name) {
    return keep(AsyncRuntime.create(name));
  }

  @TearDown
  public final void closeResources() throws Exception {
    while (!resources.isEmpty()) {
      resources.pop().close();
    }
  }

  /** Starts {@code batch} in the root context, and waits for its outcome. */
  protected static <T extends @Nullable Object> T inRoot(
      AsyncRuntime runtime, Callable<Promise<T>> batch) {
    return runtime.root().call(batch).await();
  }

  /**
   * Runs {@code operation} {@code count} times in the root context, {@code width} at a time.
   *
   * @return the sum of what {@code measure} makes of each result
   */
  protected static <T extends @Nullable Object> long repeat(
      AsyncRuntime runtime,
      int count,
      int width,
      Callable<Promise<T>> operation,
      ToLongFunction<T> measure) {
    return inRoot(runtime, () -> new Repetition<>(count, operation, measure).start(width));
  }

  /** Returns {@code actual}, or fails the benchmark if it is not what was expected. */
  protected static long check(long actual, long expected) {
    if (actual != expected) {
      throw new IllegalStateException("wrong result: " + actual + " in place of " + expected);
    }
    return actual;
  }
}
