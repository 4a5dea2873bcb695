package io.triloop.bench.jmh;

import io.triloop.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Reads and writes a cached file whole. A subclass gives the sizes, and a batch that suits them.
 */
public abstract class WholeFiles extends IoSuite {
  private byte[] array;
  private Bytes data;
  private Path file;

  abstract int size();

  abstract int batch();

  @Setup
  public void setUp() throws IOException {
    array = new byte[size()];
    data = Bytes.copyOf(array);
    file = fileOf(array);
  }

  @Benchmark
  public long readFile() throws Exception {
    return inTurn(
        batch(),
        size(),
        on -> on.fs().readFile(file).then(Bytes::length),
        () -> Files.readAllBytes(file).length);
  }

  @Benchmark
  public long writeFile() throws Exception {
    inTurn(
        batch(),
        1,
        on -> on.fs().writeFile(file, data).then(done -> 1),
        () -> {
          Files.write(file, array);
          return 1;
        });
    return check(Files.size(file), size());
  }
}
