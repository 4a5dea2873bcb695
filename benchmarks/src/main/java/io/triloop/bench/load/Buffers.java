package io.triloop.bench.load;

import java.nio.ByteBuffer;

/** Scratch space that all connections of one worker share, so that an idle one holds none. */
final class Buffers {
  static final int SIZE = 128 << 10;

  final ByteBuffer socketIn = ByteBuffer.allocateDirect(SIZE);
  final ByteBuffer plainIn = ByteBuffer.allocate(SIZE);
  final ByteBuffer recordsIn = ByteBuffer.allocate(SIZE);
  final ByteBuffer recordsOut = ByteBuffer.allocate(SIZE);
  final ByteBuffer requests;

  Buffers(int burstBytes) {
    requests = ByteBuffer.allocateDirect(burstBytes);
  }
}
