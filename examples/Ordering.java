// Time-out against immediate against nextTick.
//
// Ticks and then microtasks follow every callback, on all three runtimes. Only the loop has
// phases: there, an immediate that an I/O callback sets always beats its time-out. Set from main,
// the two race, as they do in Node.
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.Timers;
import java.nio.file.Path;
import java.time.Duration;

public class Ordering {
  public static void main(String[] args) {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      Timers timers = runtime.timers();
      runtime.run(
          () -> {
            timers.setTimeout(() -> say("timeout"), Duration.ZERO);
            timers.setImmediate(() -> say("immediate"));
            Promise.resolve("promise").thenAccept(Ordering::say);
            timers.nextTick(() -> say("nextTick"));
            runtime
                .fs()
                .stat(Path.of("."))
                .thenRun(
                    () -> {
                      timers.setTimeout(() -> say("timeout after I/O"), Duration.ZERO);
                      timers.setImmediate(() -> say("immediate after I/O"));
                    });
            say("end of main");
          });
    }
  }

  static void say(String text) {
    System.out.println(text);
  }
}

// Prints: end of main
// Prints: nextTick
// Prints: promise
// Prints on loop: immediate after I/O
// Prints: timeout after I/O
