// Five PBKDF2 jobs on pools of 2 and 4.
//
// On loop they end in waves: 2, 2 and 1, then 4 and 1. More threads than cores make each wave
// slower. The other two runtimes compute on a thread a core, whatever the size of the pool.
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.RuntimeOptions;

public class PoolSizes {
  static final Bytes SALT = Bytes.of("sixteen byte salt");

  public static void main(String[] args) {
    for (int size : new int[] {2, 4}) {
      try (AsyncRuntime runtime = AsyncRuntime.create(RuntimeOptions.DEFAULTS.withPoolSize(size))) {
        runtime.crypto().pbkdf2Sync("warm up the JIT", SALT, 50_000, 32, "sha256");
        System.out.println(runtime.name() + " with a pool of " + size);
        runtime.run(
            () -> {
              long start = System.nanoTime();
              for (int job = 1; job <= 5; job++) {
                int number = job;
                runtime
                    .crypto()
                    .pbkdf2("secret", SALT, 100_000, 32, "sha256")
                    .thenRun(() -> report(number, start));
              }
            });
      }
    }
  }

  static void report(int job, long start) {
    System.out.printf("  job %d ended at %d ms%n", job, (System.nanoTime() - start) / 1_000_000);
  }
}

// Prints: with a pool of 2
// Prints: job 5 ended
// Prints: with a pool of 4
// Prints: job 5 ended
