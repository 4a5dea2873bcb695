package io.triloop.bench.jmh;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Compresses and decompresses text whole, at the default level. */
@OperationsPerInvocation(Compression.BATCH)
public class Compression extends IoSuite {
  static final int BATCH = 4;
  private static final int BASELINE_BUFFER = 8192;

  @Param("262144")
  public int bytes;

  private Bytes text;
  private Bytes gzipped;

  @Setup
  public void setUp() throws IOException {
    text = logLines(bytes);
    gzipped = gzipByJdk();
  }

  @Benchmark
  public long gzip() throws Exception {
    return inTurn(
        BATCH,
        bytes,
        on -> on.zlib().gzip(text).then(Compression::statedLength),
        () -> statedLength(gzipByJdk()));
  }

  @Benchmark
  public long gunzip() throws Exception {
    return inTurn(
        BATCH, bytes, on -> on.zlib().gunzip(gzipped).then(Bytes::length), this::gunzipByJdk);
  }

  private Bytes gzipByJdk() throws IOException {
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(result, BASELINE_BUFFER)) {
      out.write(RawBytes.array(text));
    }
    return RawBytes.wrap(result.toByteArray());
  }

  private int gunzipByJdk() throws IOException {
    var source = new ByteArrayInputStream(RawBytes.array(gzipped));
    try (InputStream in = new GZIPInputStream(source, BASELINE_BUFFER)) {
      return in.readAllBytes().length;
    }
  }

  /** Returns how many bytes went into a gzip member, which its last four bytes say. */
  static int statedLength(Bytes member) {
    return Integer.reverseBytes(member.asByteBuffer().getInt(member.length() - Integer.BYTES));
  }
}
