// The same eight slow jobs, done four ways.
//
// Each job only waits, as a call to a slow service does. One after another, the waits add up. The
// other three ways overlap them, and differ in what a waiting job costs: a process, a thread with
// its stack, or an entry in a list of timers.
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.Task;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

public class SlowJobs {
  static final int JOBS = 8;
  static final Duration WAIT = Duration.ofMillis(30);

  public static void main(String[] args) throws Exception {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      Runnable blockingJob = () -> runtime.timers().sleepSync(WAIT);
      String seconds = Double.toString(WAIT.toMillis() / 1000.0);

      time("synchronously", () -> each(() -> blockingJob).forEach(Runnable::run));

      time(
          "by a process each",
          () -> Promise.all(each(() -> runtime.processes().run("sleep", seconds))).await());

      time(
          "by a thread each",
          () -> {
            for (Thread thread : each(() -> Thread.ofPlatform().start(blockingJob))) {
              thread.join();
            }
          });

      time(
          "by the runtime's timers, on " + runtime.name(),
          () -> Promise.all(each(() -> runtime.timers().sleep(WAIT))).await());
    }
  }

  static <T> List<T> each(Supplier<T> job) {
    return Stream.generate(job).limit(JOBS).toList();
  }

  static void time(String way, Task jobs) throws Exception {
    long start = System.nanoTime();
    jobs.run();
    long millis = (System.nanoTime() - start) / 1_000_000;
    System.out.printf("%4d ms for %d jobs of %d ms %s%n", millis, JOBS, WAIT.toMillis(), way);
  }
}

// Prints: 8 jobs of 30 ms synchronously
// Prints: 8 jobs of 30 ms by a process each
// Prints: 8 jobs of 30 ms by a thread each
// Prints: 8 jobs of 30 ms by the runtime's timers
