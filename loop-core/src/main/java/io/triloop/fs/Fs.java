package io.triloop.fs;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RawBytes;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.spi.SerialContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Files. */
public final class Fs {
  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Fs(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Reads a whole file. */
  public Promise<Bytes> readFile(Path path) {
    return runtime.work(Lane.BLOCKING, "readFile", AbortSignal.NEVER, () -> read(path));
  }

  /** Reads a whole file on this thread. */
  public Bytes readFileSync(Path path) {
    return SerialContext.blocking(() -> read(path));
  }

  /** Creates or replaces a file. */
  public Promise<@Nullable Void> writeFile(Path path, Bytes data) {
    return runtime.<@Nullable Void>work(
        Lane.BLOCKING,
        "writeFile",
        AbortSignal.NEVER,
        () -> {
          try {
            Files.write(path, data.toByteArray());
            return null;
          } catch (IOException e) {
            throw Errors.translate(e, "write", path);
          }
        });
  }

  private static Bytes read(Path path) {
    try {
      return RawBytes.wrap(Files.readAllBytes(path));
    } catch (IOException e) {
      throw Errors.translate(e, "read", path);
    }
  }
}
