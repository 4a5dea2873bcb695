package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * The base of the contract suite. Each runtime's module runs every test in this package, and names
 * its runtime in the {@code triloop.runtime} property.
 */
public abstract class Contract {
  public static final String RUNTIME = System.getProperty(AsyncRuntime.DEFAULT_PROPERTY, "loop");

  private static final Logger LOGGER = Logger.getLogger("io.triloop");

  /** What the runtime has logged. A test that expects entries removes them; others fail it. */
  protected final List<LogRecord> logged = new CopyOnWriteArrayList<>();

  protected AsyncRuntime runtime;

  private final Handler recorder =
      new Handler() {
        @Override
        public void publish(LogRecord entry) {
          logged.add(entry);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @BeforeEach
  final void createRuntime() {
    LOGGER.setUseParentHandlers(false);
    LOGGER.addHandler(recorder);
    runtime = AsyncRuntime.create(RUNTIME);
  }

  @AfterEach
  final void closeRuntime() {
    runtime.close();
    LOGGER.removeHandler(recorder);
    LOGGER.setUseParentHandlers(true);
    if (!logged.isEmpty()) {
      LogRecord first = logged.getFirst();
      throw new AssertionError("The runtime logged: " + first.getMessage(), first.getThrown());
    }
  }

  /** Replaces the test's runtime with one of other sizes. */
  protected final void recreate(RuntimeOptions options) {
    runtime.close();
    runtime = AsyncRuntime.create(RUNTIME, options);
  }

  /** Starts {@code work} in the root context, and waits for its outcome. */
  protected final <T> T inRoot(Callable<Promise<T>> work) {
    return runtime.root().call(work).await();
  }

  /** Waits for {@code promise} to reject with {@code code}. */
  public static AsyncException assertRejects(Promise<?> promise, String code) {
    Throwable error = catchThrowable(promise::await);
    assertThat(error).isInstanceOf(AsyncException.class).hasMessageStartingWith(code + ":");
    return (AsyncException) error;
  }

  /** Waits up to 20 s for {@code condition}. */
  public static void eventually(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("waiting until " + what).isNegative();
      java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
    }
  }

  public static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }
}
