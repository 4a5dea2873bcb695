package io.triloop.bench.jmh;

import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** Files so small that system calls and hand-offs are the cost. */
@OperationsPerInvocation(SmallFiles.BATCH)
public class SmallFiles extends WholeFiles {
  static final int BATCH = 200;

  @Param("1024")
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
