package io.triloop.loop;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection on a loop's selector. It holds no buffer: all bytes pass through the loop's.
 *
 * <p>Changing interest is a system call, so it is done late. Read interest stays on between reads,
 * and goes off only if input arrives that nobody has asked for. A write is tried first, and asks
 * for interest only when the kernel is full.
 */
final class LoopTransport implements Transport, Poller.Pollable {
  private static final int READS_PER_TURN = 8;

  // A producer whose writes all succeed at once would go from microtask to microtask for ever.
  // Each write spends some credit, and when that is gone the next one waits for the poll phase.
  private static final int WRITE_CREDIT = 1 << 20;
  private static final int LEAST_WRITE_COST = 4096;

  private final EventLoop loop;
  private final SocketChannel channel;
  private final SelectionKey key;

  // The JDK's channel holds these too, but refuses to tell once it is closed.
  private final InetSocketAddress local;
  private final InetSocketAddress remote;

  private @Nullable Listener listener;
  private Bytes @Nullable [] unwritten;
  private int firstUnwritten;
  private int writeCredit = WRITE_CREDIT;
  private boolean readWanted;
  private boolean closed;

  LoopTransport(EventLoop loop, SocketChannel channel) throws IOException {
    this.loop = loop;
    this.channel = channel;
    local = (InetSocketAddress) channel.getLocalAddress();
    remote = (InetSocketAddress) channel.getRemoteAddress();
    key = loop.poller.register(channel, 0, this);
  }

  @Override
  public void requestRead() {
    readWanted = true;
    if (!closed && (key.interestOps() & OP_READ) == 0) {
      key.interestOpsOr(OP_READ);
    }
  }

  @Override
  public void onReady(int readyOps) {
    Listener target = listener;
    if (target == null) {
      return;
    }
    writeCredit = WRITE_CREDIT;
    if ((readyOps & OP_WRITE) != 0) {
      resumeWrite(target);
      loop.drain();
    }
    if ((readyOps & OP_READ) != 0 && !closed) {
      if (readWanted) {
        readBurst();
      } else {
        key.interestOpsAnd(~OP_READ);
      }
    }
  }

  private void readBurst() {
    for (int reads = 1; readOnce() && reads < READS_PER_TURN; reads++) {
      loop.drain();
      if (!readWanted || closed) {
        return;
      }
    }
  }

  /** Returns whether the buffer was filled, which suggests that more is waiting. */
  private boolean readOnce() {
    ByteBuffer buffer = loop.poller.buffer();
    int count;
    try {
      count = channel.read(buffer);
    } catch (IOException e) {
      close(e);
      return false;
    }
    if (count == 0 || listener == null) {
      return false;
    }
    readWanted = false;
    if (count < 0) {
      key.interestOpsAnd(~OP_READ);
      listener.onEnd();
    } else {
      byte[] data = new byte[count];
      buffer.get(0, data);
      listener.onData(RawBytes.wrap(data));
    }
    return count == buffer.capacity();
  }

  @Override
  public boolean write(Bytes... chunks) {
    firstUnwritten = 0;
    if (flush(chunks)) {
      return true;
    }
    if (!closed) {
      unwritten = chunks;
      key.interestOpsOr(OP_WRITE);
    }
    return false;
  }

  private void resumeWrite(Listener target) {
    if (unwritten != null && flush(unwritten)) {
      unwritten = null;
      key.interestOpsAnd(~OP_WRITE);
      target.onDrain();
    } else if (!closed) {
      target.onProgress();
    }
  }

  /** Writes until all is taken, which returns true, or the kernel or the credit says stop. */
  private boolean flush(Bytes[] chunks) {
    try {
      while (!closed && writeCredit > 0) {
        ByteBuffer buffer = gather(chunks);
        int count = channel.write(buffer);
        writeCredit -= Math.max(count, LEAST_WRITE_COST);
        skip(chunks, count);
        if (firstUnwritten == chunks.length) {
          return true;
        }
        if (buffer.hasRemaining()) {
          return false;
        }
      }
    } catch (IOException e) {
      close(e);
    }
    return false;
  }

  private ByteBuffer gather(Bytes[] chunks) {
    ByteBuffer buffer = loop.poller.buffer();
    for (int i = firstUnwritten; i < chunks.length && buffer.hasRemaining(); i++) {
      Bytes chunk = chunks[i];
      int length = Math.min(chunk.length(), buffer.remaining());
      buffer.put(RawBytes.array(chunk), RawBytes.offset(chunk), length);
    }
    return buffer.flip();
  }

  private void skip(Bytes[] chunks, int count) {
    while (firstUnwritten < chunks.length && count >= chunks[firstUnwritten].length()) {
      count -= chunks[firstUnwritten++].length();
    }
    if (count > 0) {
      chunks[firstUnwritten] = chunks[firstUnwritten].slice(count);
    }
  }

  @Override
  public boolean shutdownOutput() {
    try {
      channel.shutdownOutput();
      return true;
    } catch (IOException e) {
      close(e);
      return false;
    }
  }

  @Override
  public void close() {
    close(null);
  }

  private void close(@Nullable IOException error) {
    if (closed) {
      return;
    }
    closed = true;
    unwritten = null;
    Errors.closeQuietly(channel);
    loop.queueClose(
        () -> {
          if (listener != null) {
            listener.onClose(error);
          }
        });
  }

  @Override
  public void listen(Listener next) {
    listener = next;
  }

  @Override
  public SerialContext context() {
    return loop;
  }

  @Override
  public InetSocketAddress localAddress() {
    return local;
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return remote;
  }
}
