// Two cures for CPU work that starves everything else.
//
// Slices stay in the context, so they may touch its state, and give way between them. compute()
// moves the work to another thread: the pool on loop, parallel() on reactor, a platform thread
// on vthread.
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.Timeout;
import java.time.Duration;
import java.util.concurrent.Callable;

public class SliceOrOffload {
  static int stepsLeft;
  static int ticks;

  public static void main(String[] args) {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      watch(runtime, "inline", () -> Promise.resolve(allSteps()));
      watch(
          runtime,
          "in slices",
          () -> runtime.timers().inSlices(Duration.ofMillis(5), SliceOrOffload::step));
      watch(runtime, "offloaded", () -> runtime.compute(SliceOrOffload::allSteps));
    }
  }

  static void watch(AsyncRuntime runtime, String way, Callable<Promise<?>> work) {
    stepsLeft = 120;
    ticks = 0;
    runtime.run(
        () -> {
          Timeout interval = runtime.timers().setInterval(() -> ticks++, Duration.ofMillis(10));
          work.call()
              .thenRun(
                  () -> {
                    interval.cancel();
                    System.out.println(
                        way
                            + ": "
                            + (ticks == 0 ? "starved" : "responsive")
                            + ", "
                            + ticks
                            + " ticks of a 10 ms interval");
                  });
        });
  }

  /** A millisecond of work. Tells whether more is left. */
  static boolean step() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < 1_000_000) {
      Thread.onSpinWait();
    }
    return --stepsLeft > 0;
  }

  static String allSteps() {
    while (step()) {}
    return "done";
  }
}

// Prints: inline: starved
// Prints: in slices: responsive
// Prints: offloaded: responsive
