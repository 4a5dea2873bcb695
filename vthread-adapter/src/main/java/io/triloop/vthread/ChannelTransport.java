package io.triloop.vthread;

import io.triloop.Bytes;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection in blocking mode.
 *
 * <p>Blocking-style code reads and writes on its own thread. For promise-style code, a read or
 * write is a task of the context, which makes the same blocking call and then tells the listener.
 * The thread that ran the callback takes that task next, so a second thread appears only while both
 * directions wait at once.
 */
final class ChannelTransport implements BlockingTransport {
  private final LockContext context;
  private final SocketChannel channel;
  private final ChannelReader reader;

  // The JDK's channel holds these too, but refuses to tell once it is closed.
  private final InetSocketAddress local;
  private final InetSocketAddress remote;

  // Guarded by the context.
  private @Nullable Listener listener;
  private @Nullable IOException failure;
  private int threadsInChannel;
  private boolean closed;

  ChannelTransport(LockContext context, SocketChannel channel) throws IOException {
    this.context = context;
    this.channel = channel;
    reader = new ChannelReader(channel);
    local = (InetSocketAddress) channel.getLocalAddress();
    remote = (InetSocketAddress) channel.getRemoteAddress();
  }

  @Override
  public @Nullable Bytes readDirect() throws IOException {
    Bytes data;
    long started = leaveContext();
    try {
      data = reader.read();
    } finally {
      reenterContext(started);
    }
    checkOpen();
    return data;
  }

  @Override
  public void writeDirect(Bytes... chunks) throws IOException {
    writeAll(new Outgoing(chunks));
  }

  private void writeAll(Outgoing outgoing) throws IOException {
    checkOpen();
    while (!outgoing.isDone()) {
      long started = leaveContext();
      try {
        outgoing.writeTo(channel);
      } finally {
        reenterContext(started);
      }
      if (!outgoing.isDone() && !closed) {
        listener().onProgress();
      }
    }
  }

  private long leaveContext() throws IOException {
    checkOpen();
    threadsInChannel++;
    return context.beginCall();
  }

  private void reenterContext(long started) throws IOException {
    context.endCall(started);
    threadsInChannel--;
    reportIfClosed();
    // If the other direction broke the connection, that is the news, and not the close after it.
    if (failure != null) {
      throw failure;
    }
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw failure != null ? failure : new ClosedChannelException();
    }
  }

  @Override
  public void requestRead() {
    context.post(this::readForListener);
  }

  private void readForListener() {
    try {
      Bytes data = readDirect();
      if (data == null) {
        listener().onEnd();
      } else {
        listener().onData(data);
      }
    } catch (IOException e) {
      close(e);
    }
    context.drain();
  }

  @Override
  public boolean write(Bytes... chunks) {
    Outgoing outgoing = new Outgoing(chunks);
    try {
      if (tryWrite(outgoing)) {
        return true;
      }
      context.post(() -> writeForListener(outgoing));
    } catch (IOException e) {
      close(e);
    }
    return false;
  }

  /**
   * Writes what the kernel takes without waiting, which is mostly all. The JDK cannot change a
   * channel's mode while a thread is blocked in it, and on platform threads that takes system
   * calls.
   */
  private boolean tryWrite(Outgoing outgoing) throws IOException {
    checkOpen();
    if (threadsInChannel > 0 || !Thread.currentThread().isVirtual() || !context.tryCallInPlace()) {
      return false;
    }
    if (!outgoing.isDone()) {
      channel.configureBlocking(false);
      outgoing.writeTo(channel);
      channel.configureBlocking(true);
    }
    return outgoing.isDone();
  }

  private void writeForListener(Outgoing outgoing) {
    try {
      writeAll(outgoing);
      checkOpen();
      listener().onDrain();
    } catch (IOException e) {
      close(e);
    }
    context.drain();
  }

  @Override
  public boolean isQuiet() {
    try {
      channel.configureBlocking(false);
      boolean quiet = channel.read(ByteBuffer.allocate(1)) == 0;
      channel.configureBlocking(true);
      return quiet;
    } catch (IOException broken) {
      return false;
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
    if (!closed) {
      closed = true;
      failure = error;
      Errors.closeQuietly(channel);
      reportIfClosed();
    }
  }

  // The descriptor is freed by the last thread to leave the channel.
  private void reportIfClosed() {
    if (closed && threadsInChannel == 0) {
      context.execute(
          () -> {
            if (listener != null) {
              listener.onClose(failure);
            }
          });
    }
  }

  private Listener listener() {
    return Objects.requireNonNull(listener);
  }

  @Override
  public void listen(Listener next) {
    listener = next;
  }

  @Override
  public LockContext context() {
    return context;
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
