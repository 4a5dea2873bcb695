package io.triloop.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Runs chains in a JVM whose heap and stack are far too small to hold them. */
class ConstantMemoryTest {
  private static final int LENGTH = 2_000_000;

  @Test
  void endlessChainsNeedNeitherStackNorHeap() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process chains =
        new ProcessBuilder(
                java,
                "-Xmx10m",
                "-XX:+UseSerialGC",
                "-Xss256k",
                "-cp",
                classPath,
                Chains.class.getName())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(new String(chains.getInputStream().readAllBytes(), UTF_8))
          .endsWith(5 * LENGTH + " steps");
      assertThat(chains.waitFor()).isZero();
    } finally {
      chains.destroyForcibly();
    }
  }

  static final class Chains {
    private int steps;

    public static void main(String[] args) {
      Chains chains = new Chains();
      try (AsyncRuntime runtime = new LoopRuntime()) {
        var timers = runtime.timers();
        runtime.run(() -> chains.step(timers::nextTick));
        runtime.run(() -> chains.step(timers::queueMicrotask));
        runtime.run(() -> chains.step(timers::setImmediate));
        runtime.run(() -> Promise.repeatWhile(() -> Promise.resolve(chains.count())));
        runtime.run(
            () -> {
              while (chains.count()) {
                timers.setTimeout(() -> {}, Duration.ofMillis(chains.steps)).cancel();
              }
            });
      }
      System.out.print(chains.steps + " steps");
    }

    private boolean count() {
      return ++steps % LENGTH != 0;
    }

    private void step(Consumer<Runnable> schedule) {
      if (count()) {
        schedule.accept(() -> step(schedule));
      }
    }
  }
}
