package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Reads a cached 4 KiB file whole, 64 at a time. The baseline reads on one thread, in turn. */
public class ConcurrentReads extends Suite {
  private static final int READS = 4_000;
  private static final int SIZE = 4096;

  @Param({"loop", "reactor", "vthread", "jdk"})
  public String runtime;

  private Callable<Long> batch;

  @Setup
  public void setUp() throws IOException {
    Path file = Files.write(Files.createTempFile("triloop", ".bin"), new byte[SIZE]);
    keep(() -> Files.delete(file));
    if (runtime.equals("jdk")) {
      batch = () -> readInTurn(file);
    } else {
      AsyncRuntime started = start(runtime);
      batch = () -> repeat(started, READS, 64, () -> started.fs().readFile(file), Bytes::length);
    }
  }

  @Benchmark
  @OperationsPerInvocation(READS)
  public long readFile() throws Exception {
    return check(batch.call(), (long) READS * SIZE);
  }

  private static long readInTurn(Path file) throws IOException {
    long bytes = 0;
    for (int i = 0; i < READS; i++) {
      bytes += Files.readAllBytes(file).length;
    }
    return bytes;
  }
}
