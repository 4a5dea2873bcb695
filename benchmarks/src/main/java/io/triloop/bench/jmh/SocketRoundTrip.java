package io.triloop.bench.jmh;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Sends 64 bytes and reads 64, on 16 connections at once. */
@Warmup(iterations = 4, time = 1)
public class SocketRoundTrip extends SocketSuite {
  private static final int CONNECTIONS = 16;
  private static final int TRIPS = 1_600;
  private static final int SIZE = 64;

  private Callable<Long> batch;

  @Setup
  public void setUp() throws IOException {
    batch = connect(CONNECTIONS, TRIPS / CONNECTIONS, SIZE, SIZE);
  }

  @Benchmark
  @OperationsPerInvocation(TRIPS)
  public long roundTrip() throws Exception {
    return check(batch.call(), 2L * SIZE * TRIPS);
  }
}
