package io.triloop.bench.jmh;

import io.triloop.Promise;
import io.triloop.RawBytes;
import io.triloop.stream.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** Streams with backpressure, beside the JDK's blocking streams. */
public class Pipes extends IoSuite {
  private static final int ITEMS = 20_000;
  private static final int COPIED_BYTES = 16 << 20;
  private static final int GZIPPED_BYTES = 1 << 20;
  private static final int BASELINE_BUFFER = 64 * 1024;

  private final List<Integer> items = IntStream.range(0, ITEMS).boxed().toList();
  private Path large;
  private Path log;
  private Path target;

  @Setup
  public void setUp() throws IOException {
    large = fileOf(new byte[COPIED_BYTES]);
    log = fileOf(logLines(GZIPPED_BYTES).toByteArray());
    target = fileOf(new byte[0]);
  }

  /** One item, from a list through a transform into a list. */
  @Benchmark
  @OperationsPerInvocation(ITEMS)
  public long item() throws Exception {
    return inTurn(
        1,
        ITEMS,
        on -> mapAll(on.streams()),
        () -> items.stream().map(n -> n + 1).toList().getLast());
  }

  private Promise<Integer> mapAll(Streams streams) {
    return streams
        .<Integer>from(items)
        .through(streams.<Integer, Integer>map(n -> n + 1))
        .toList(ITEMS)
        .then(List::getLast);
  }

  /** 16 MiB from a file to a file. */
  @Benchmark
  public long fileToFile() throws Exception {
    return inTurn(
        1,
        COPIED_BYTES,
        on ->
            on.fs()
                .createReadStream(large)
                .pipe(on.fs().createWriteStream(target))
                .then(done -> Files.size(target)),
        () -> {
          copy(large, Files.newOutputStream(target));
          return Files.size(target);
        });
  }

  /** 1 MiB of text from a file through gzip to a file. */
  @Benchmark
  public long fileThroughGzip() throws Exception {
    return inTurn(
        1,
        GZIPPED_BYTES,
        on ->
            on.streams()
                .pipeline(
                    on.fs().createReadStream(log),
                    on.zlib().createGzip(),
                    on.fs().createWriteStream(target))
                .then(done -> gzippedLength()),
        () -> {
          copy(log, new GZIPOutputStream(Files.newOutputStream(target), BASELINE_BUFFER));
          return gzippedLength();
        });
  }

  private int gzippedLength() throws IOException {
    return Compression.statedLength(RawBytes.wrap(Files.readAllBytes(target)));
  }

  // Not transferTo(), which between two files is a copy in the kernel and no stream at all.
  private static void copy(Path from, OutputStream to) throws IOException {
    try (to;
        InputStream in = Files.newInputStream(from)) {
      byte[] buffer = new byte[BASELINE_BUFFER];
      for (int count; (count = in.read(buffer)) >= 0; ) {
        to.write(buffer, 0, count);
      }
    }
  }
}
