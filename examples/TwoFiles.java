// Two files read in sequence, and then in parallel.
//
// A read starts when it is called, not when its promise is used. So "in parallel" only means
// calling both before waiting for either. `triloop trace` shows them on the pool's threads.
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class TwoFiles {
  public static void main(String[] args) throws IOException {
    Path a = Files.write(Files.createTempFile("a", ".bin"), new byte[8_000_000]);
    Path b = Files.write(Files.createTempFile("b", ".bin"), new byte[1_000]);
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      runtime.run(
          () ->
              read(runtime, "large", a)
                  .thenCompose(first -> read(runtime, "small", b))
                  .thenRun(() -> System.out.println("-- that was in sequence")));
      runtime.run(
          () ->
              Promise.all(List.of(read(runtime, "large", a), read(runtime, "small", b)))
                  .thenRun(() -> System.out.println("-- that was in parallel")));
    } finally {
      Files.delete(a);
      Files.delete(b);
    }
  }

  static Promise<Void> read(AsyncRuntime runtime, String name, Path file) {
    System.out.println("start " + name);
    Promise<Bytes> content = runtime.fs().readFile(file);
    return content.thenAccept(bytes -> System.out.println("got " + bytes.length() + " bytes"));
  }
}

// Prints: got 8000000 bytes
// Prints: start small
// Prints: that was in sequence
// Prints: start small
// Prints: got 8000000 bytes
// Prints: that was in parallel
