package io.triloop.bench.jmh;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Moves 8 MiB one way on one connection, and a byte the other. An operation is a mebibyte. */
@Warmup(iterations = 2, time = 1)
public class SocketBulk extends SocketSuite {
  private static final int MEBIBYTES = 8;
  private static final int SIZE = MEBIBYTES << 20;

  @Param({"send", "receive"})
  public String direction;

  private Callable<Long> batch;

  @Setup
  public void setUp() throws IOException {
    batch = direction.equals("send") ? connect(1, 1, SIZE, 1) : connect(1, 1, 1, SIZE);
  }

  @Benchmark
  @OperationsPerInvocation(MEBIBYTES)
  public long transfer() throws Exception {
    return check(batch.call(), SIZE + 1L);
  }
}
