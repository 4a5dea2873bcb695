// A CPU-bound task starves an interval.
//
// Callbacks of one context never overlap, so this happens on all three runtimes. The interval does
// not catch up afterwards. SliceOrOffload.java has the cures.
import io.triloop.AsyncRuntime;
import io.triloop.Timeout;
import io.triloop.Timers;
import java.time.Duration;

public class StarvedInterval {
  static long last;
  static int ticks;
  static Timeout interval;

  public static void main(String[] args) {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      Timers timers = runtime.timers();
      runtime.run(
          () -> {
            last = System.nanoTime();
            interval = timers.setInterval(() -> tick(timers), Duration.ofMillis(20));
          });
    }
  }

  static void tick(Timers timers) {
    long now = System.nanoTime();
    System.out.printf("tick %d after %d ms%n", ++ticks, (now - last) / 1_000_000);
    last = now;
    if (ticks == 3) {
      timers.nextTick(StarvedInterval::hog);
    } else if (ticks == 6) {
      interval.cancel();
    }
  }

  static void hog() {
    System.out.println("computing for 200 ms");
    long start = System.nanoTime();
    while (System.nanoTime() - start < 200_000_000) {
      Thread.onSpinWait();
    }
    System.out.println("done");
  }
}

// Prints: tick 3
// Prints: computing for 200 ms
// Prints: done
// Prints: tick 4
