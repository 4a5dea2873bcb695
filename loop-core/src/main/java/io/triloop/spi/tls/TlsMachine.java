package io.triloop.spi.tls;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One end of a TLS connection, with no I/O: records go in through {@link #receive} and come out of
 * {@link #takeOutput}; plain bytes go in through {@link #send} and come out of {@link #takeInput}.
 *
 * <p>Between calls it holds only what is unfinished: part of a record, input not yet taken, output
 * not yet sent. Every loop here either consumes or produces a byte, or ends. What the engine has to
 * say for itself is wrapped at once and leaves first, so records leave in the order of their
 * sequence numbers. The engine's tasks run inline, as OpenSSL's do in Node.
 */
final class TlsMachine {
  private static final ByteBuffer[] NOTHING = {};
  private static final int LARGEST_PIECE = 64 * 1024;

  /** A peer that asks for key updates and never reads the answers must not fill the heap. */
  private static final int LARGEST_BACKLOG = 128 * 1024;

  // The engine wraps only into room for the largest record, however small the message. That room is
  // borrowed for a call that never blocks, so a few buffers serve any number of threads.
  private static final int SCRATCH_SIZE = LARGEST_PIECE + 34 * 1024;
  private static final AtomicReferenceArray<@Nullable ByteBuffer> SCRATCH =
      new AtomicReferenceArray<>(4 * Runtime.getRuntime().availableProcessors());

  private final SSLEngine engine;
  private @Nullable ByteBuffer partialRecord;
  private Bytes input = Bytes.EMPTY;
  private Bytes backlog = Bytes.EMPTY;
  private ByteBuffer[] unsent = NOTHING;
  private int firstUnsent;
  private @Nullable SSLException failure;
  private boolean established;

  TlsMachine(SSLEngine engine) {
    this.engine = engine;
    try {
      engine.beginHandshake();
      obey(engine.getHandshakeStatus());
    } catch (SSLException | RuntimeException e) {
      fail(e);
    }
  }

  boolean isEstablished() {
    return established;
  }

  /** Tells whether the peer has sent its {@code close_notify}. */
  boolean isInputEnded() {
    return failure == null && engine.isInboundDone();
  }

  /** Returns what broke the connection. Input from before that can still be taken. */
  @Nullable SSLException failure() {
    return failure;
  }

  SSLSession session() {
    return engine.getSession();
  }

  /** Tells whether a read must wait for the peer. */
  boolean needsRecords() {
    return input.isEmpty() && failure == null && !engine.isInboundDone();
  }

  /** Returns what has been decrypted, which may be nothing. */
  Bytes takeInput() {
    Bytes taken = input;
    input = Bytes.EMPTY;
    return taken;
  }

  /**
   * Takes what the peer sent, or null at the end of the connection. Call it only while this {@link
   * #needsRecords}. The engine decrypts in place, so nobody else may hold the bytes.
   */
  void receive(@Nullable Bytes records) {
    if (records == null) {
      failure = TlsErrors.truncated();
      return;
    }
    int held = partialRecord == null ? 0 : partialRecord.position();
    ByteBuffer source = view(records);
    ByteBuffer plain = null;
    try {
      if (partialRecord == null || topUp(partialRecord, source)) {
        // No record is shorter than what it holds.
        plain = ByteBuffer.allocate(held + records.length());
        unwrapAll(source, plain);
      }
    } catch (SSLException | RuntimeException e) {
      fail(e);
    }
    if (plain != null && plain.position() > 0) {
      input = RawBytes.wrap(plain.array(), 0, plain.position());
    }
  }

  /** Moves the rest of the held record from {@code source}, and tells whether it is now whole. */
  private boolean topUp(ByteBuffer record, ByteBuffer source) {
    while (source.hasRemaining() && record.position() < lengthOf(record)) {
      int count = Math.min(source.remaining(), lengthOf(record) - record.position());
      record.put(source.slice(source.position(), count));
      source.position(source.position() + count);
    }
    return record.position() >= lengthOf(record);
  }

  /** Returns the record's length as far as it is known. The engine judges one that cannot be. */
  private static int lengthOf(ByteBuffer record) {
    int header = 5;
    boolean plausible = record.position() >= header && record.get(1) == 3;
    return Math.min(header + (plausible ? record.getChar(3) : 0), record.capacity());
  }

  private void unwrapAll(ByteBuffer source, ByteBuffer plain) throws SSLException {
    if (partialRecord != null) {
      ByteBuffer record = partialRecord.flip();
      partialRecord = null;
      if (!unwrap(record, plain)) {
        throw new SSLException("Unrecognized SSL message");
      }
    }
    while (source.hasRemaining() && !engine.isInboundDone()) {
      if (!unwrap(source, plain)) {
        partialRecord = ByteBuffer.allocate(session().getPacketBufferSize()).put(source);
      }
    }
  }

  /** Unwraps one record, or returns false if {@code source} has only part of one. */
  private boolean unwrap(ByteBuffer source, ByteBuffer plain) throws SSLException {
    SSLEngineResult result = engine.unwrap(source, plain);
    // There is room for every whole record, but the JDK asks for room before it checks for that.
    if (result.getStatus() == Status.BUFFER_UNDERFLOW
        || result.getStatus() == Status.BUFFER_OVERFLOW) {
      return false;
    }
    if (result.bytesConsumed() == 0) {
      throw new SSLException("the engine took no input: " + result.getStatus());
    }
    obey(result.getHandshakeStatus());
    return true;
  }

  /** Does what the engine asks for, until that is nothing or more input. */
  private void obey(HandshakeStatus first) throws SSLException {
    for (HandshakeStatus status = first; ; status = engine.getHandshakeStatus()) {
      if (status == HandshakeStatus.NEED_TASK) {
        if (established && !engine.getUseClientMode() && isBeforeTls13()) {
          throw new SSLException("the client asked to renegotiate");
        }
        engine.getDelegatedTask().run();
      } else if (status == HandshakeStatus.NEED_WRAP) {
        if (!wrapOwnRecords()) {
          return;
        }
      } else if (status == HandshakeStatus.FINISHED) {
        established = true;
      } else {
        return;
      }
    }
  }

  private boolean isBeforeTls13() {
    return session().getProtocol().compareTo("TLSv1.3") < 0;
  }

  private boolean wrapOwnRecords() throws SSLException {
    Bytes records = wrap(NOTHING, 0);
    backlog = Bytes.concat(backlog, records);
    if (backlog.length() > LARGEST_BACKLOG) {
      backlog = Bytes.EMPTY;
      throw new SSLException("the peer does not read the answers to its handshake messages");
    }
    return !records.isEmpty();
  }

  private void fail(Exception error) {
    failure = error instanceof SSLException tls ? tls : new SSLException(error.toString(), error);
    partialRecord = null;
    try {
      // Only an alert of the engine's own: a close_notify would pass this off as a clean end.
      if (engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
        wrapOwnRecords();
      }
    } catch (SSLException noAlert) {
      failure.addSuppressed(noAlert);
    }
  }

  /** Queues plain bytes. What was queued before must have been taken. */
  void send(Bytes[] chunks) {
    unsent = new ByteBuffer[chunks.length];
    for (int i = 0; i < chunks.length; i++) {
      unsent[i] = view(chunks[i]);
    }
    firstUnsent = 0;
  }

  /** Queues {@code close_notify}. What was queued before must have been taken. */
  void endOutput() throws SSLException {
    engine.closeOutbound();
    obey(engine.getHandshakeStatus());
  }

  /** Returns the next records to write, or null. A large write is encrypted a piece at a time. */
  @Nullable Bytes takeOutput() throws IOException {
    if (!backlog.isEmpty()) {
      Bytes records = backlog;
      backlog = Bytes.EMPTY;
      return records;
    }
    firstUnsent = skipSent(unsent, firstUnsent);
    if (firstUnsent == unsent.length) {
      unsent = NOTHING;
      firstUnsent = 0;
      return null;
    }
    Bytes records = wrap(unsent, firstUnsent);
    if (records.isEmpty()) {
      // Before TLS 1.3, the peer's close_notify ends both directions.
      throw failure != null ? failure : new IOException("Broken pipe");
    }
    return records;
  }

  /** Wraps up to a piece of {@code sources}, and whatever the engine has to say. */
  private Bytes wrap(ByteBuffer[] sources, int first) throws SSLException {
    int slot = (int) (Thread.currentThread().threadId() % SCRATCH.length());
    ByteBuffer borrowed = SCRATCH.getAndSet(slot, null);
    ByteBuffer scratch = borrowed != null ? borrowed.clear() : ByteBuffer.allocate(SCRATCH_SIZE);
    try {
      SSLEngineResult result;
      int taken = 0;
      do {
        // The engine visits every buffer that it is given, for each record.
        result = engine.wrap(sources, first, Math.min(sources.length - first, 256), scratch);
        established |= result.getHandshakeStatus() == HandshakeStatus.FINISHED;
        taken += result.bytesProduced();
        first = skipSent(sources, first);
      } while (result.bytesProduced() > 0
          && taken < LARGEST_PIECE - 1024
          && (first < sources.length || result.getHandshakeStatus() == HandshakeStatus.NEED_WRAP));
      return Bytes.copyOf(scratch.array(), 0, scratch.position());
    } finally {
      SCRATCH.setRelease(slot, scratch);
    }
  }

  private static int skipSent(ByteBuffer[] sources, int first) {
    while (first < sources.length && !sources[first].hasRemaining()) {
      first++;
    }
    return first;
  }

  private static ByteBuffer view(Bytes bytes) {
    return ByteBuffer.wrap(RawBytes.array(bytes), RawBytes.offset(bytes), bytes.length());
  }
}
