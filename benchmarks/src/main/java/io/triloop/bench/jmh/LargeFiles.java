package io.triloop.bench.jmh;

import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** Files so large that copying is the cost. */
@OperationsPerInvocation(LargeFiles.BATCH)
public class LargeFiles extends WholeFiles {
  static final int BATCH = 2;

  @Param({"1048576", "67108864"})
  public int bytes;

  @Override
  int size() {
    return bytes;
  }

  @Override
  int batch() {
    return BATCH;
  }
}
