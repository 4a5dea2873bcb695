// Neither an emitter nor a promise makes CPU work asynchronous.
//
// emit() calls its listeners before it returns. A promise's callback runs later, but in the same
// context, ahead of every timer. The 1 ms timer waits for both, on all three runtimes.
import io.triloop.AsyncRuntime;
import io.triloop.EventEmitter;
import io.triloop.EventEmitter.Event;
import io.triloop.Promise;
import java.time.Duration;

public class NotAsynchronous {
  static final Event<String> WORK = new Event<>("work");

  public static void main(String[] args) {
    EventEmitter emitter = new EventEmitter();
    emitter.on(WORK, NotAsynchronous::burn);
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      runtime.run(
          () -> {
            long start = System.nanoTime();
            runtime.timers().setTimeout(() -> report(start), Duration.ofMillis(1));
            Promise.resolve("the promise").thenAccept(NotAsynchronous::burn);
            emitter.emit(WORK, "the listener");
            System.out.println("emit has returned");
          });
    }
  }

  static void burn(String who) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < 80_000_000) {
      Thread.onSpinWait();
    }
    System.out.println(who + " computed for 80 ms");
  }

  static void report(long start) {
    System.out.printf(
        "the 1 ms timer fired after %d ms%n", (System.nanoTime() - start) / 1_000_000);
  }
}

// Prints: the listener computed
// Prints: emit has returned
// Prints: the promise computed
// Prints: the 1 ms timer fired
