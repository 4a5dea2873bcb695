package io.triloop.vthread;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.net.Datagram;
import io.triloop.spi.Channels;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.Errors;
import io.triloop.spi.LockContext;
import io.triloop.spi.SerialContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.jspecify.annotations.Nullable;

/** A UDP socket in blocking mode. Each receive and send is a task of its context. */
final class BlockingDatagram implements DatagramTransport {
  private final LockContext context;
  private final DatagramChannel channel;
  private final InetSocketAddress address;
  private final ByteBuffer received = ByteBuffer.allocate(LARGEST_DATAGRAM);
  private final Deferred<@Nullable Void> portIsFree;
  private int outstanding;

  BlockingDatagram(LockContext context, InetSocketAddress wanted) throws IOException {
    this.context = context;
    portIsFree = new Deferred<>(context);
    channel = DatagramChannel.open(Channels.family(wanted));
    try {
      address = (InetSocketAddress) channel.bind(wanted).getLocalAddress();
    } catch (IOException | RuntimeException e) {
      Errors.closeQuietly(channel);
      throw e;
    }
  }

  @Override
  public Promise<Datagram> receive() {
    return start(
        () -> {
          InetSocketAddress peer = (InetSocketAddress) channel.receive(received.clear());
          return new Datagram(Bytes.copyOf(received.flip()), peer);
        });
  }

  @Override
  public Promise<@Nullable Void> send(Datagram datagram) {
    return this.<@Nullable Void>start(
        () -> {
          // Refused here, or the JDK would first copy it to a direct buffer, and keep that.
          if (datagram.data().length() > LARGEST_DATAGRAM) {
            throw new SocketException("Message too long");
          }
          channel.send(datagram.data().asByteBuffer(), datagram.peer());
          return null;
        });
  }

  private <T extends @Nullable Object> Promise<T> start(
      SerialContext.Blocking<T, IOException> call) {
    Deferred<T> result = new Deferred<>(context);
    outstanding++;
    context.post(
        () -> {
          try {
            result.resolve(context.released(call));
          } catch (IOException | RuntimeException e) {
            result.reject(e);
          }
          outstanding--;
          reportIfClosed();
          context.drain();
        });
    return result.promise();
  }

  @Override
  public Promise<@Nullable Void> close() {
    Errors.closeQuietly(channel);
    reportIfClosed();
    return portIsFree.promise();
  }

  // The descriptor is freed by the last thread to leave the channel.
  private void reportIfClosed() {
    if (outstanding == 0 && !channel.isOpen()) {
      portIsFree.resolve(null);
    }
  }

  @Override
  public SerialContext context() {
    return context;
  }

  @Override
  public InetSocketAddress localAddress() {
    return address;
  }
}
