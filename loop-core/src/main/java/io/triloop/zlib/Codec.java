package io.triloop.zlib;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.Errors;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A compressor or decompressor that works in bounded steps, free of I/O: feed it, then call {@link
 * #step} until it {@link #needsInput}. One thread at a time steps it, and any thread may close it.
 */
abstract class Codec implements AutoCloseable {
  private static final int SMALLEST_OUTPUT = 256;
  private static final int LARGEST_OUTPUT = 256 * 1024;

  /** zlib pins the arrays that it works on, which on Java 21 holds up the garbage collector. */
  private static final int INPUT_PER_STEP = 256 * 1024;

  private final ReentrantLock stepping = new ReentrantLock();
  private volatile boolean closed;
  private Bytes unused = Bytes.EMPTY;
  private boolean last;
  private boolean needsInput = true;
  private int leastOutput = SMALLEST_OUTPUT;

  /**
   * Converts until {@code out} is full, or {@code in} is used up and nothing more can come of it.
   */
  abstract void convert(ByteBuffer in, ByteBuffer out, boolean endOfInput);

  /** Guesses how much output this much input gives. */
  abstract long likelyOutput(int inputBytes);

  /** Frees the native memory. It may be called twice. */
  abstract void free();

  final void feed(Bytes data, boolean isLast) {
    unused = data;
    last = isLast;
    needsInput = false;
  }

  final boolean needsInput() {
    return needsInput;
  }

  /** Returns the next piece of output, which may be empty. */
  final Bytes step() {
    stepping.lock();
    try {
      if (closed) {
        throw Errors.destroyed("the zlib stream");
      }
      return convertSome();
    } finally {
      stepping.unlock();
      freeIfClosed();
    }
  }

  private Bytes convertSome() {
    int offered = Math.min(unused.length(), INPUT_PER_STEP);
    ByteBuffer in = ByteBuffer.wrap(RawBytes.array(unused), RawBytes.offset(unused), offered);
    ByteBuffer out =
        ByteBuffer.allocate(Math.clamp(likelyOutput(offered), leastOutput, LARGEST_OUTPUT));
    convert(in, out, last && offered == unused.length());
    unused = unused.slice(offered - in.remaining());
    needsInput = out.hasRemaining() && unused.isEmpty();
    leastOutput = needsInput ? SMALLEST_OUTPUT : Math.min(4 * out.position(), LARGEST_OUTPUT);
    leastOutput = Math.max(leastOutput, SMALLEST_OUTPUT);
    return out.position() < out.capacity() / 2
        ? Bytes.copyOf(out.flip())
        : RawBytes.wrap(out.array(), 0, out.position());
  }

  /** Never waits: if a step is running, that frees the memory as it ends. */
  @Override
  public final void close() {
    closed = true;
    freeIfClosed();
  }

  private void freeIfClosed() {
    if (closed && stepping.tryLock()) {
      try {
        free();
      } finally {
        stepping.unlock();
      }
    }
  }
}
