package io.triloop.process;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Referenced;
import io.triloop.stream.ReadStream;
import io.triloop.stream.WriteStream;

/**
 * A program that the runtime has started. Its methods may be called from any context. Closing the
 * runtime kills it and its descendants.
 *
 * <p>A child that fills a pipe waits until that is read: read both outputs, or redirect them.
 */
public interface ChildProcess extends Referenced {
  long pid();

  /** Returns the child's input. A write that the child will never read rejects with EPIPE. */
  WriteStream<Bytes> stdin();

  /** Returns the child's output, which can still be read after it has exited. */
  ReadStream<Bytes> stdout();

  /** As {@link #stdout}, for its standard error. */
  ReadStream<Bytes> stderr();

  /**
   * Fulfils with the exit code, which is 128 plus the signal's number for a child that was killed.
   * After an abort or the runtime's close it rejects instead, once the child is dead.
   */
  Promise<Integer> exited();

  /** Asks the child to end, with SIGTERM. Returns false if it had ended already. */
  boolean kill();

  /** Ends the child with SIGKILL. Returns false if it had ended already. */
  boolean killForcibly();

  @Override
  ChildProcess ref();

  @Override
  ChildProcess unref();
}
