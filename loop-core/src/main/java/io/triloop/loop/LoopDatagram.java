package io.triloop.loop;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.net.Datagram;
import io.triloop.spi.Channels;
import io.triloop.spi.DatagramTransport;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** A UDP socket on a loop's selector. */
final class LoopDatagram implements DatagramTransport, Poller.Pollable {
  private record Send(Datagram datagram, Deferred<@Nullable Void> done) {}

  private final EventLoop loop;
  private final DatagramChannel channel;
  private final InetSocketAddress address;
  private final SelectionKey key;
  private @Nullable Deferred<Datagram> receiver;
  private @Nullable Send blockedSend;

  LoopDatagram(EventLoop loop, InetSocketAddress wanted) throws IOException {
    this.loop = loop;
    channel = DatagramChannel.open(Channels.family(wanted));
    try {
      address = (InetSocketAddress) channel.bind(wanted).getLocalAddress();
      key = loop.poller.register(channel.configureBlocking(false), 0, this);
    } catch (IOException | RuntimeException e) {
      Errors.closeQuietly(channel);
      throw e;
    }
  }

  @Override
  public Promise<Datagram> receive() {
    Deferred<Datagram> next = new Deferred<>(loop);
    receiver = next;
    key.interestOpsOr(OP_READ);
    return next.promise();
  }

  @Override
  public Promise<@Nullable Void> send(Datagram datagram) {
    Send send = new Send(datagram, new Deferred<>(loop));
    trySend(send);
    return send.done.promise();
  }

  private void trySend(Send send) {
    Bytes data = send.datagram.data();
    try {
      if (data.length() > LARGEST_DATAGRAM) {
        throw new SocketException("Message too long");
      }
      ByteBuffer buffer = loop.poller.buffer().put(data.asByteBuffer()).flip();
      if (channel.send(buffer, send.datagram.peer()) == data.length()) {
        send.done.resolve(null);
      } else {
        blockedSend = send;
        key.interestOpsOr(OP_WRITE);
      }
    } catch (IOException | RuntimeException e) {
      send.done.reject(e);
    }
  }

  @Override
  public void onReady(int readyOps) {
    Send send = blockedSend;
    if ((readyOps & OP_WRITE) != 0 && send != null) {
      blockedSend = null;
      key.interestOpsAnd(~OP_WRITE);
      trySend(send);
    }
    if ((readyOps & OP_READ) != 0) {
      tryReceive();
    }
  }

  private void tryReceive() {
    Deferred<Datagram> waiting = receiver;
    if (waiting == null) {
      key.interestOpsAnd(~OP_READ);
      return;
    }
    try {
      ByteBuffer buffer = loop.poller.buffer();
      if (channel.receive(buffer) instanceof InetSocketAddress peer) {
        receiver = null;
        waiting.resolve(new Datagram(Bytes.copyOf(buffer.flip()), peer));
      }
    } catch (IOException e) {
      receiver = null;
      waiting.reject(e);
    }
  }

  @Override
  public Promise<@Nullable Void> close() {
    if (receiver != null) {
      receiver.reject(new ClosedChannelException());
    }
    if (blockedSend != null) {
      blockedSend.done.reject(new ClosedChannelException());
    }
    return loop.poller.closePort(channel);
  }

  @Override
  public SerialContext context() {
    return loop;
  }

  @Override
  public InetSocketAddress localAddress() {
    return address;
  }
}
